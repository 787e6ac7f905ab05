"""Fetching a site politely, into a folder of pages. `crawl.crawl` is the way in."""
