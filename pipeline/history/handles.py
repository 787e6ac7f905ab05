"""What a row can be recognised by in a later build."""

from hashlib import blake2b

import orjson

from askschema.records import Record
from schemaorg.merging.identity import CODES

# The surest first. Only `content` may be shared by several rows and still tell them from others.
HANDLES = ("content", "whole", "code", "page_and_name", "address", "renamed", "moved")
ABSENT = 0

_CODES = (*CODES, "productGroupID", "identifier")
# What seldom changes, and tells apart the rows that share a name or a page.
_DETAILS = (
    *_CODES,
    *("startDate", "datePosted", "datePublished", "address", "location", "jobLocation"),
    *("author", "brand", "byArtist", "hiringOrganization"),
)


def handles_of(record: Record) -> tuple[int, ...]:
    """A hash for each of HANDLES. They come from the site's markup, so a change of schema leaves them as they are."""
    node, url = orjson.loads(record.markup), record.url
    kind, name = node.get("@type"), node.get("name") or node.get("title") or node.get("headline")
    details = _hash([node.get(key) for key in _DETAILS])
    code = next(([key, node[key]] for key in _CODES if node.get(key)), None)
    identifier = node.get("@id")
    is_address = isinstance(identifier, str) and "#" not in identifier and not identifier.startswith("_:")
    return (
        _hash([url, record.markup]),
        _hash([kind, url, name, details]),
        _hash(code) if code else ABSENT,
        _hash([url, name]) if url and name else ABSENT,
        _hash(identifier) if is_address else ABSENT,  # a fragment may only number the items of a page
        _hash([kind, url, details]) if url else ABSENT,
        _hash([kind, name, details]) if name else ABSENT,
    )


def _hash(value: object) -> int:
    digest = blake2b(orjson.dumps(value, option=orjson.OPT_SORT_KEYS), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)
