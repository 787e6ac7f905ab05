"""Split ThingTalk into tokens, and spell names and strings as tokens."""

import re
from functools import lru_cache
from itertools import islice

from askschema.errors import AskSchemaError

MAX_LENGTH = 10_000
END = ""

# A dotted name is one token, also as the tokenized syntax spaces it: `address . postalCode`.
_TOKEN = re.compile(
    r"""[(),;\[\]]
      | \$?[A-Za-z_]\w*(?:\ ?\.\ ?[A-Za-z_]\w*)*~?
      | "(?:[^"\\]|\\.)*" | '(?:[^'\\]|\\.)*'
      | @[\w-]+(?:\ ?\.\ ?[\w-]+)*
      | (?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?
      | \^\^[\w.-]*:\w+
      | [=<>!]= | =[~>] | && | \|\| | \S""",
    re.VERBOSE | re.ASCII,
)
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}|.)")
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t"}
_TO_ESCAPE = str.maketrans({"\\": "\\\\", '"': '\\"'} | {char: f"\\{code}" for code, char in _ESCAPED.items()})

# The words that the reference implementation refuses as names.
_RESERVED = re.compile(
    """(?:class|enum|extends|import|in|let|new|null|of|true|false|return|abstract|all|any|as|dataset|filter|function
    |mixin|monitor|notify|now|out|opt|req|sort|on|await|break|case|catch|const|continue|debugger|delete|do|export
    |finally|for|if|implements|instanceof|interface|package|private|protected|public|static|super|switch|this|throw
    |try|typeof|var|void|while|with|yield|aggregate|bookkeeping|compute|edge|join|oninput|eval|Any|ArgMap|Array
    |Boolean|Compound|Currency|Date|Entity|Enum|Location|Measure|Number|Object|RecurrentTimeSpecification|String
    |Time)_*""",
    re.VERBOSE,
)


def tokenize(text: str) -> list[str]:
    if len(text) > MAX_LENGTH:
        raise AskSchemaError(f"The program has {len(text):,} characters. Shorten it to at most {MAX_LENGTH:,}.")
    return [*_TOKEN.findall(text), END, END]


def syntax_error(text: str, index: int, problem: str, remedy: str = "") -> AskSchemaError:
    """An error that underlines the token with this index."""
    token = next(islice(_TOKEN.finditer(text), index, None), None)
    start, end = token.span() if token else (len(text.rstrip()), len(text.rstrip()) + 1)
    left = max(0, start - 50)
    excerpt = re.sub(r"[\s\x00-\x1f]", " ", text[left : start + 50])
    underline = " " * (start - left) + "^" * min(end - start, 50)
    message = f"{problem}, at character {start + 1} of the ThingTalk:\n  {excerpt}\n  {underline}\n{remedy}"
    return AskSchemaError(message.rstrip())


def quote(text: str) -> str:
    return f'"{text.translate(_TO_ESCAPE)}"'


def unquote(token: str) -> str:
    """A string's text, without the spaces that the tokenized syntax puts inside the quotes."""
    text = token[1:-1].strip(" ")
    return _ESCAPE.sub(_unescape, text) if "\\" in text else text


def _unescape(match: re.Match[str]) -> str:
    code = match[1]
    return chr(int(code[1:], 16)) if len(code) > 1 else _ESCAPED.get(code, code)


@lru_cache(maxsize=4096)
def spell_name(name: str) -> str:
    """A dotted name as ThingTalk accepts it: `yield` is written `yield_`, and `3DModel` `_3DModel`."""
    parts = (f"{part}_" if _RESERVED.fullmatch(part) else part for part in name.split("."))
    return ".".join(f"_{part}" if part.lstrip("_")[:1].isdigit() else part for part in parts)


@lru_cache(maxsize=4096)
def read_name(token: str) -> str:
    """The reverse of `spell_name`."""
    parts = token.replace(" ", "").split(".")
    parts = [part[:-1] if part.endswith("_") and _RESERVED.fullmatch(part) else part for part in parts]
    return ".".join(part.removeprefix("_") if part.lstrip("_")[:1].isdigit() else part for part in parts)
