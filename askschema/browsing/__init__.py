"""What a search page shows around an answer: cards, removable conditions, refinements, sorts and completions."""
