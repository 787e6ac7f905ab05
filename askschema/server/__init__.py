"""Agents over HTTP and MCP: the page, the embedded box, the APIs and the owner's review."""
