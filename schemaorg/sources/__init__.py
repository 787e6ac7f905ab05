"""Files, folders and archives, as a stream of documents."""
