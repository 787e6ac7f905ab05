"""From normalised entities to tables with typed fields."""
