# What `askschema demo` builds: a small invented restaurant site, with settings that keep the build short.
sources:
  - ../restaurants/sample.jsonl
examples: 16000
mining:  # the lexicon covers restaurants, so the demo downloads no mining models
  bert: false
  gpt2: false
