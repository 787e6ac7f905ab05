from tests.askschema.search.conftest import recipes, shop  # noqa: F401
