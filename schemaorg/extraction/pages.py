"""The markup of an HTML page. Script blocks are found by a scan; a DOM is built only for Microdata and RDFa."""

import re
from itertools import accumulate

from schemaorg import limits
from schemaorg.extraction.head import read_head
from schemaorg.extraction.html import PageParts, split_page
from schemaorg.extraction.jsonld import parse_json
from schemaorg.extraction.microdata import read_microdata
from schemaorg.extraction.rdfa import read_rdfa
from schemaorg.markup import Markup
from schemaorg.nodes import Unreadable
from schemaorg.summary import Tally

_TYPEOF = re.compile(rb"typeof\s*=")
_NESTING_TAG = re.compile(
    rb"<(/?)(?!(?:area|base|br|col|d[dt]|embed|hr|img|input|li|link|meta|option|p|source|t[dhr]|track|wbr)\b)"
    rb"[a-z][^<>]*+(?<!/)>"
)


def read_page(
    body: bytes, url: str | None, content_type: str | None, tally: Tally, link_header: str | None = None
) -> Markup:
    page = split_page(body, url, content_type)
    head = read_head(page, url, link_header)
    blocks = []
    for script in page.scripts:
        try:
            blocks += parse_json(script.decode(errors="replace").encode())
        except Unreadable as reason:
            tally.drop(str(reason))
    try:
        if b"schema" in page.lowered:
            if b"itemtype" in page.lowered:
                _check_depth(page)
                blocks.append(read_microdata(page))
            if b"typeof" in page.lowered and _TYPEOF.search(page.lowered):
                _check_depth(page)
                blocks.append(read_rdfa(page, head.base))
    except Unreadable as reason:
        tally.drop(str(reason))
    return Markup(blocks, head, is_page=True)


def _check_depth(page: PageParts) -> None:
    """Parsing HTML takes time quadratic in its depth."""
    if page.lowered.count(b"<") > 4 * limits.MAX_ELEMENT_DEPTH:
        depths = accumulate(-1 if closes else 1 for closes in _NESTING_TAG.findall(page.lowered))
        if max(depths, default=0) > limits.MAX_ELEMENT_DEPTH:
            raise Unreadable(f"elements nested over {limits.MAX_ELEMENT_DEPTH:,} deep")
