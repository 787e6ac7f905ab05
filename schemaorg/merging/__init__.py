"""From the nodes of many documents to one entity for each thing, on disk."""
