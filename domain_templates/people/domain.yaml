# A directory of people. `askschema build people --source URL_OR_FILE` builds it from your own site.
sources:
  - sample.jsonl  # invented people, employers and schools; used until you give a source
