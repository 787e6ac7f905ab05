"""People's own wordings of questions: sheets to fill in, and their import as training data."""
