"""JSON as sites write it. Only faults with one possible reading are repaired, so a cut-off block is refused."""

import html
import json
import re
from contextlib import suppress
from typing import Any

import orjson
from w3lib.encoding import html_to_unicode

from schemaorg import limits
from schemaorg.nodes import Unreadable

_WRAPPER = r"```\w*|<!--|-->|<!\[CDATA\[|\]\]>"
# A quote ends its string only where JSON can go on from it; any other was meant as text.
_GOES_ON = r"""(?=\s*+(?:[:}\]]|\Z|/[/*]|"[^"\n]*+"\s*+:|,\s*+(?:["'{}\[\],]|/[/*]|[\w@]++\s*+:
    |(?:-?[\d.]++|true|false|null)\s*+[,\]]))|[ \t\r]*+\n\s*+")"""
_TOKEN = re.compile(
    rf"""(?P<skip>[\s\ufeff;]++|{_WRAPPER}|//\s*+<!\[CDATA\[|//[^\n]*+|/\*.*?\*/)
    |"(?P<string>(?:[^"\\]++|\\.|"(?!{_GOES_ON}))*+)"
    |'(?P<quoted>(?:[^'\\]++|\\.)*+)'
    |(?P<mark>[{{}}\[\]:,])
    |(?P<word>[\w@.+-]++)""",
    re.DOTALL | re.VERBOSE,
)
_ESCAPE = re.compile(r'\\(?:u[0-9a-fA-F]{4}|["\\/bfnrt])|\\x([0-9a-fA-F]{2})|\\(.)|"', re.DOTALL)
_ESCAPED_BLOCK = re.compile(r"[{\[]\s*&(?:amp;)?(?:quot|#0*34|#x22);")
_CONSTANTS = {"true": "true", "false": "false", "null": "null", "none": "null", "undefined": "null"}


def parse_json(body: bytes) -> list[Any]:
    """The values in a script block or a dump's line; usually one."""
    with suppress(orjson.JSONDecodeError):
        return [orjson.loads(body)]
    text = html_to_unicode(None, body)[1]
    with suppress(orjson.JSONDecodeError):
        return [orjson.loads(text)]
    if len(body) > limits.MAX_REPAIR_BYTES:
        raise Unreadable("invalid JSON")
    for _ in range(2):
        if _ESCAPED_BLOCK.search(text.partition('"')[0]):
            text = html.unescape(text)
    try:
        values = json.loads(f"[{_repaired(text)}]", strict=False)
        # Half an emoji, left by a site that cut its text short, can't be stored.
        return orjson.loads(json.dumps(values, ensure_ascii=False).encode("utf-8", "ignore"))
    except (ValueError, RecursionError):
        raise Unreadable("invalid JSON") from None


def _repaired(text: str) -> str:
    """Strict JSON values, with commas between them. The text's own commas are ignored and put back where due."""
    out: list[str] = []
    position = depth = 0
    while position < len(text):
        token = _TOKEN.match(text, position)
        if token is None:
            raise ValueError
        position, kind = token.end(), token.lastgroup or ""
        if kind == "skip":
            continue
        piece, previous = token[kind], out[-1] if out else "["
        if kind == "mark":
            if piece in ",]}" and previous == ":":
                out.append("null")  # a template had no value to put there
            if piece == "," or (piece in "]}" and depth == 0):
                continue
            if piece in "[{":
                depth += 1
            elif piece in "]}":
                depth -= 1
        elif kind == "word":
            piece = _word(piece, is_key=text[position : position + 20].lstrip().startswith(":"))
        else:
            piece = f'"{_ESCAPE.sub(_escape, piece)}"'
        if previous not in ("[", "{", ":") and piece not in ("]", "}", ":"):
            out.append(",")
        out.append(piece)
    return "".join(out)


def _word(word: str, is_key: bool) -> str:
    if is_key or re.fullmatch(r"0\d+|\.\d+|NaN|-?Infinity", word):
        return f'"{word}"'
    return _CONSTANTS.get(word.lower(), word)


def _escape(match: re.Match[str]) -> str:
    """A valid JSON spelling of an escape, or of a quote inside a string."""
    whole, hexadecimal, unknown = match[0], match[1], match[2]
    if hexadecimal:
        return rf"\u00{hexadecimal}"
    if unknown:  # before a letter or digit the backslash was meant as text; before any other mark it is needless
        return "\\" + whole if unknown.isalnum() else unknown
    return r"\"" if whole == '"' else whole
