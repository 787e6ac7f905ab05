import pytest

from tests.askschema.search.sites import RECIPES, SHOP, build


@pytest.fixture(scope="session")
def recipes(tmp_path_factory):
    with build(tmp_path_factory.mktemp("recipes"), RECIPES) as store:
        yield store


@pytest.fixture(scope="session")
def shop(tmp_path_factory):
    with build(tmp_path_factory.mktemp("shop"), SHOP) as store:
        yield store
