"""From raw nodes to clean values, by the type of each property."""
