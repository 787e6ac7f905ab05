"""Link words for any field of a store, and remember the commonest links."""

from functools import lru_cache

from askschema.store.index import Index
from askschema.store.layout import Layout
from askschema.store.linking.match import Match, Point
from askschema.store.linking.places import PlaceLinker
from askschema.store.linking.text import TextLinker

_REMEMBERED = 4096


class Linker:
    def __init__(self, index: Index, layout: Layout) -> None:
        self._index = index
        self._columns = layout.columns
        self.link = lru_cache(_REMEMBERED)(self._link)
        self.locate = lru_cache(_REMEMBERED)(self._locate)

    def _link(self, table: str, field: str, words: str) -> Match:
        column = self._columns[table][field]
        if "area" in column.texts:
            return self._places(table, field).link(words)
        return TextLinker(self._index, column).link(words)

    def _locate(self, table: str, field: str, words: str) -> Point:
        return self._places(table, field).locate(words)

    def _places(self, table: str, field: str) -> PlaceLinker:
        return PlaceLinker(self._index, self._columns[table][field], self._columns[table]["id"])
