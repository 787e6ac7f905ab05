"""Training the parser for a domain."""
