"""All that runs when a question is asked."""
