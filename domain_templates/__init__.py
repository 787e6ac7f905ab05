"""The bundled domains: one folder each, data only."""
