# A small invented shop, to try search on: `askschema build shop-demo`, then `askschema serve shop-demo`.
# Its products, brands, prices and ratings are made up, and its pictures are drawings inside its own markup.
sources:
  - sample.jsonl
mining:  # the lexicon covers shops, so the build downloads no mining models
  bert: false
  gpt2: false
