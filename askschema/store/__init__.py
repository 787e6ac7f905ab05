"""A site's rows, and exact queries over them."""

from askschema.store.store import Store
from askschema.store.writer import write_store

__all__ = ["Store", "write_store"]
