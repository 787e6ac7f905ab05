"""Refreshes, an owner's own lists, and other languages."""

import pytest

from askschema.errors import AskSchemaError
from askschema.search.kinds import Kinds
from askschema.search.synonyms import read_synonyms
from askschema.search.terms import Analyzer
from tests.askschema.search.sites import RECIPES, ask, build, names, recipe


def test_a_refresh_embeds_only_what_changed_and_takes_in_the_owners_lists(tmp_path, capsys):
    with build(tmp_path, RECIPES) as old:
        assert f"embedded {len(RECIPES)}." in capsys.readouterr().err
        changed = [recipe("Swede Mash", "Side", "1 swede", "lardons"), *RECIPES[::-1]]
        lists = {"synonyms": "neeps, swede\npuds => dessert", "kinds": "[roots]\nkinds = swede, carrot"}
        with build(tmp_path, changed, **lists) as new:
            assert "embedded 1." in capsys.readouterr().err
            assert names(ask(new, '_words =~ "neeps"').rows) == ["Swede Mash"]
            assert names(ask(new, '_words =~ "puds"', question="icy citrus puds").rows)[0] == "Lemon Sorbet"
            assert ask(new, '!(_words =~ "roots")').total == len(changed) - 3  # one more has no ingredients
        assert names(ask(old, '_words =~ "lemon"').rows) == ["Lemon Sorbet"]  # its files are gone


def test_a_site_in_german_is_searched_by_german_stems(tmp_path):
    dishes = [
        recipe("Suppe mit Kartoffeln", "Suppen", "Kartoffeln", description="Eine Suppe für die kalten Tage im Jahr."),
        recipe("Kuchen mit Äpfeln", "Kuchen", "Äpfel", description="Er ist mit Zimt und wird von allen geliebt."),
        recipe("Salat aus Gurken", "Salate", "Gurken", description="Der Salat ist in der Hitze sehr frisch."),
    ]
    with build(tmp_path, dishes) as store:
        assert names(ask(store, '_words =~ "eine kalte kartoffel"').rows) == ["Suppe mit Kartoffeln"]
        assert names(ask(store, '_words =~ "der apfel"').rows) == ["Kuchen mit Äpfeln"]


@pytest.mark.parametrize(
    ("read", "text", "complaint"),
    [
        (read_synonyms, "sofa, couch\nsettee", "line 2: 'settee' gives no synonyms"),
        (read_synonyms, "hat =>", "line 1"),
        (Kinds, "nuts: pecan", "Write a kind as"),
        (Kinds, "[nuts]\nkind = pecan", "Did you mean 'kinds'"),
        (Kinds, "[paleo]\navoids = grain", "names no kind 'grain'"),
    ],
)
def test_a_mistake_in_a_list_is_named(tmp_path, read, text, complaint):
    (tmp_path / "list.txt").write_text(text, "utf-8")
    with pytest.raises(AskSchemaError, match=complaint):
        read([tmp_path / "list.txt"], Analyzer())
