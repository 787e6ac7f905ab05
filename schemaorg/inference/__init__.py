"""From entities to typed tables. `infer.infer` finds the schema, and `records.records` yields its rows."""
