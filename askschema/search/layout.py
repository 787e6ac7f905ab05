"""How a search index is laid out.

It is a folder. `embedder/` is the embedding model. `terms.sqlite` has each term's rows with their BM25 weights, the
words that spelling is mended from, and the site's own answers. Each table has arrays with an entry for each row, in the
store's order.
"""

import hashlib
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path

from askschema.schema import Schema

FORMAT = 1
EMBEDDER = "embedder"
TERMS_FILE = "terms.sqlite"
LEAST_CODE = 5  # characters. A shorter code is a term like any other


class Mark(StrEnum):
    """A prefix that makes a term of something else that is known of a row. Such terms have no weights."""

    LABEL = "label:"  # the term is in its name, or in a short value such as a category, a keyword or a brand
    HEAD = "head:"  # its name or a category says that it is this thing
    OPTION = "option:"  # the term is in a colour or a size of it
    INGREDIENT = "ingredient:"  # in its ingredients or materials. With no term: it lists some
    PAIR = "pair:"  # two terms stand side by side in one of those: "ground beef"
    STEP = "step:"  # in its instructions, which only exclusions read
    CODE = "code:"  # a whole code
    HOLDS = "holds:"  # it may hold this kind of thing
    LACKS = "lacks:"  # it claims to be free of this kind


class Array(StrEnum):
    VECTORS = "vectors"
    TEXTS = "texts"  # the digest of the text that was embedded, by which a refresh finds a vector again
    NAMES = "names"  # the digest of the name's terms


def array_path(folder: Path, schema: Schema, table: str, array: Array) -> Path:
    return folder / f"t{list(schema.by_name).index(table)}-{array}.npy"


def digest(parts: Sequence[str]) -> int:
    """A number of 64 bits that stands for some texts."""
    return int.from_bytes(hashlib.blake2b("\0".join(parts).encode(errors="replace"), digest_size=8).digest())
