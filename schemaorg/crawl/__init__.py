"""Fetching a site politely. Scrapy runs in a process of its own, which `crawl.crawl` starts."""
