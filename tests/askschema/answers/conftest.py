from tests.askschema.store.conftest import cafes

__all__ = ["cafes"]
