"""Limits on what is read. Each is far above what real sites bring; docs/sources.md states them."""

MEGABYTE = 1 << 20

MAX_PAGE_BYTES = 20 * MEGABYTE  # once decompressed
MAX_SITEMAP_BYTES = 50 * MEGABYTE  # the protocol's own limit
MAX_JSON_BYTES = 256 * MEGABYTE  # one JSON document, or one line of a dump
MAX_REPAIR_BYTES = 20 * MEGABYTE  # invalid JSON that is larger is not repaired
MAX_NODE_DEPTH = 40  # nodes within nodes
MAX_ELEMENT_DEPTH = 5000  # HTML elements within elements
MAX_RDFA_ELEMENTS = 50_000  # of one page
MAX_PAGE_STATEMENTS = 1_000_000  # N-Quads of one page
MAX_SHORT_VALUE = 200  # characters in a number, date, duration or other typed value
