"""From the web to typed data."""
