import pytest

from tests.askschema.store.cafes import open_cafes


@pytest.fixture(scope="session")
def cafes(tmp_path_factory):
    with open_cafes(tmp_path_factory.mktemp("cafes") / "store") as store:
        yield store
