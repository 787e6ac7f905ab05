"""A request for each endpoint, about the site that is being served, for the docs page to show and to send."""

import json
import shlex
from dataclasses import dataclass
from urllib.parse import urlencode

from askschema.server.site import About

_HEADERS = ("Content-Type: application/json", "Accept: application/json, text/event-stream")


@dataclass(frozen=True)
class Sample:
    address: str  # relative to the server's root
    body: str = ""  # JSON to post
    reply: str = ""  # given only for a request that would change something, and so is not sent

    def command(self, root: object) -> str:
        posted = [part for header in _HEADERS for part in ("-H", header)] + ["-d", self.body] if self.body else []
        return shlex.join(["curl", f"{root}{self.address}", *posted])


def sample_requests(site: About) -> dict[str, Sample]:
    """By path."""
    table = site.tables[0]
    question = site.suggestions[0] if site.suggestions else table.plural
    program = f"@{table.name}();"

    def get(path: str, **parameters: object) -> Sample:
        return Sample(f"{path}?{urlencode({'site': site.name, **parameters})}")

    call = {"name": "ask", "arguments": {"query": question, "site": site.name, "limit": 1}}
    return {
        "/api/ask": get("api/ask", q=question, limit=1),
        "/api/query": get("api/query", program=f"count(@{table.name}());", limit=1),
        "/api/suggest": get("api/suggest", q=question[:3]),
        "/api/refine": get("api/refine", program=program),
        "/api/sites": Sample("api/sites"),
        "/api/downvote": Sample("api/downvote", json.dumps({"site": site.name, "q": question}), "204 No Content"),
        "/health": Sample("health"),
        "/feed": get("feed", program=f"@{table.name}()[1];"),
        "/ask": get("ask", query=question, limit=1, streaming="false"),
        "/mcp": Sample("mcp", json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": call})),
    }
