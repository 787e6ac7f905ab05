"""Search by words and by meaning: the index that a build writes, and what a question looks up in it."""
