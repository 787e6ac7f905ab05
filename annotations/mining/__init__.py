"""Phrases from language models: BERT fills blanks, and GPT-2 lengthens, ranks and arbitrates."""
