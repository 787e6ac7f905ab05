# What `askschema demo` builds: a small invented restaurant site.
sources:
  - ../restaurants/sample.jsonl
mining:  # the lexicon covers restaurants, so the demo downloads no mining models
  bert: false
  gpt2: false
