"""A domain: its folder, its settings and the place of its outputs."""
