"""Text and URLs."""

import html
import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from urllib.parse import unquote, urljoin

MAX_DRAWING = 20_000  # characters

_ENTITY = re.compile(r"&#?\w{1,32};")
_INLINE = "a|abbr|b|big|cite|code|del|em|font|i|ins|label|mark|q|s|small|span|strike|strong|sub|sup|time|u|wbr"
_BLOCK = (
    "article|aside|blockquote|body|br|button|caption|center|d[dlt]|div|fig(?:ure|caption)|footer|form|h[1-6r]|header"
    "|html|iframe|img|input|li|link|meta|nav|noscript|[ou]l|p|path|picture|pre|section|source|svg|t(?:able|body|head)"
    "|t[dhr]|use|video|o:p"
)
_TAG = re.compile(
    rf"<(script|style)\b.*?(?:</\1>|\Z)|<!--.*?(?:-->|\Z)"
    rf"|</?(?:(?P<inline>{_INLINE})|{_BLOCK}|[a-z][\w:-]*+(?=\s++[\w-]++=)|(?<=/)[a-z][\w:-]*+)"
    rf"(?:\s*+/?|\s[^<>=]*+=[^<>]*+)>",
    re.IGNORECASE | re.DOTALL,
)
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\xad\u200b\ufeff]")
_PLACEHOLDER = re.compile(r"null|undefined|NaN|[Nn]/[Aa]|\[object Object\]|Array|\{\{[^{}]*\}\}|\$\{[^{}]*\}|%%\w+%%")
_ESCAPE = re.compile(r"\\(?:u[0-9a-fA-F]{4}|r\\n|n|[rt](?![a-z])|[\"'/])")
_WINDOWS_PATH = re.compile(r"\b[A-Z]:\\")
_BYLINE = re.compile(r"(?i)(?:(?:written|posted|published|recipe|reviewed|words|story) )?by:? +(?=\w)|author: *")
_SCHEME = re.compile(r"[a-zA-Z][\w+.-]*:")


def _unescape(text: str) -> str:
    """Decode whole entities only: `&copy=1` is part of a URL."""
    for _ in range(3):  # templates escape what was already escaped
        if "&" not in text:
            break
        text = _ENTITY.sub(_character, text)
    return text


def _character(entity: re.Match[str]) -> str:
    decoded = html.unescape(entity[0])
    return decoded if len(decoded) <= 2 else entity[0]


def _without_escapes(text: str) -> str:
    """Text that a template escaped for JSON twice. A path or a formula, with other backslashes, stays as it is."""
    if _WINDOWS_PATH.search(text) or "\\" in _ESCAPE.sub("", text):
        return text
    decoded = _ESCAPE.sub(_escaped_character, text)
    return decoded.encode("utf-16", "surrogatepass").decode("utf-16", "replace")  # joins an emoji's two halves


def _escaped_character(escape: re.Match[str]) -> str:
    letter = escape[0][1]
    if letter == "u":
        return chr(int(escape[0][2:], 16))
    return " " if letter.isalpha() else letter


def without_byline(name: str) -> str:
    """An author's name without the "By" that was printed before it."""
    byline = _BYLINE.match(name)
    return name[byline.end() :] or name if byline else name


def clean_text(text: str) -> str:
    if "\\" in text:
        text = _without_escapes(text)
    if "&" in text:
        text = _unescape(text)
    if "<" in text:
        text = _TAG.sub(lambda tag: "" if tag["inline"] else " ", text)
    if not text.isprintable():
        return " ".join(_INVISIBLE.sub("", text).split())
    return " ".join(text.split()) if "  " in text else text.strip()


def leading_words(names: Sequence[str]) -> list[str]:
    """The words that all the names start with."""
    columns = zip(*(name.split() for name in names), strict=False)
    return [words[0] for words in takewhile(lambda words: len(set(words)) == 1, columns)]


def is_placeholder(text: str) -> bool:
    """Whether a template printed this for want of a value."""
    return _PLACEHOLDER.fullmatch(text) is not None


def fold(text: str) -> str:
    """Text without case, spaces or punctuation, for comparing spellings."""
    return _NOT_ALPHANUMERIC.sub("", text.casefold()) or text


_NOT_ALPHANUMERIC = re.compile(r"[^\w+#]+|_")


@lru_cache(maxsize=1024)
def _joined(base: str, url: str) -> str:
    return urljoin(base, url)


def absolute_url(url: str, base: str | None) -> str | None:
    """`url` resolved against `base`, where there is one. None if it is not a web address."""
    url = _unescape(url).strip() if "&" in url else url.strip()
    if url.startswith(("https://", "http://")):
        return url
    if scheme := _SCHEME.match(url):
        return scheme[0].lower() + url[scheme.end() :] if scheme[0].lower() in ("http:", "https:") else None
    if url.startswith("www."):
        url = f"//{url}"
    if not base:
        return f"https:{url}" if url.startswith("//") else url
    try:
        return _joined(base, url)
    except ValueError:
        return None


def is_drawing(url: str) -> bool:
    """Whether an address is itself a small SVG picture. Other `data:` images stand in for one that is yet to load."""
    return len(url) <= MAX_DRAWING and url.startswith("data:image/svg+xml") and "<path" in unquote(url)


def url_key(url: str) -> str:
    """What stays the same across a URL's spellings: with http or https, www, or a closing slash."""
    return url.split("://", 1)[-1].removeprefix("www.").replace("/#", "#").rstrip("/")
