# Restaurants and their reviews. `askschema build restaurants --source URL_OR_FILE` builds it from your own site.
sources:
  - sample.jsonl  # invented restaurants, reviewers and reviews; used until you give a source
