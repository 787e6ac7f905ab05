"""The things that a site has a good many of, as a visitor would name them."""

import re
from collections import Counter
from itertools import zip_longest

from annotations.dictionary import is_noun
from askschema.english import PREPOSITIONS, is_plural, plural, singular
from askschema.schema import Kind, Table
from askschema.search.fields import Role, is_a, role_of
from askschema.search.word_lists import bundled
from schemaorg.inference.profile import TableProfile

FEWEST_ROWS = 3
_MOST_SHARE = 0.5  # of a table's rows: what most of them are tells nothing
_LEAST_FILL = 0.3
_OF_EACH_SOURCE = 8
_COMMONEST = 200  # endings of names
_DEPARTMENTS = ("men", "women", "kids", "children", "boys", "girls", "babies", "accessories")  # not what is sold
_PLAIN = re.compile(r"[^\W\d_]{3,}(?:[ -][^\W\d_]{2,}){0,2}")
_END_OF_THE_NOUN = re.compile(rf"[,;:|(\[–—]| - |\b(?:{'|'.join(sorted(PREPOSITIONS))}) ")


def subjects_of(table: Table, profile: TableProfile) -> list[str]:
    """Plural noun phrases, the commonest first, in turn from rows' names and from each category."""
    categories = [
        field.name
        for field in table.fields
        if (role_of(field) is Role.CATEGORY or field.name == "recipeCuisine")
        and profile.fields[field.name].fill >= _LEAST_FILL
    ]
    sources = [_from_names(table, profile)]
    for name in categories:
        values = (str(value) for value, rows in profile.fields[name].values if _is_common(rows, profile))
        sources.append([_phrase(value, name, table) for value in values if _PLAIN.fullmatch(value)])
    in_turn = (phrase for each in zip_longest(*(source[:_OF_EACH_SOURCE] for source in sources)) for phrase in each)
    return [phrase for phrase in dict.fromkeys(in_turn) if phrase and phrase not in _DEPARTMENTS]


def _is_common(rows: int, profile: TableProfile) -> bool:
    return FEWEST_ROWS <= rows <= _MOST_SHARE * profile.rows


def _from_names(table: Table, profile: TableProfile) -> list[str]:
    """The words that names end in, where a name says what its row is: "rain jacket" before "jacket"."""
    if table.by_name["id"].kind is not Kind.NAME or not is_a(table, "Product", "Recipe", "JobPosting"):
        return []
    asides, endings = {*bundled("asides.txt"), *table.label.split(), *table.plural.split()}, Counter[str]()
    for name, rows in profile.fields["id"].values:
        words = [word for word in _END_OF_THE_NOUN.split(str(name).lower())[0].split() if word not in asides]
        endings.update({singular(" ".join(words[-size:])): rows for size in (1, 2, 3) if len(words) >= size})
    common = [text for text, rows in endings.most_common() if _is_common(rows, profile) and _PLAIN.fullmatch(text)]
    nouns = [text for text in common[:_COMMONEST] if is_noun(text) and "and" not in text.split()]
    # "chip cookie" is only the end of "chocolate chip cookie".
    ends = {text.partition(" ")[2] for text in nouns if endings[text] > endings[text.partition(" ")[2]] * _MOST_SHARE}
    whole = [text for text in nouns if text not in ends or " " not in text]
    phrases = [text for text in whole if " " in text][: _OF_EACH_SOURCE // 2]
    return [_phrase(text, "id", table) for text in dict.fromkeys(phrases + whole)]


def _phrase(value: str, field: str, table: Table) -> str:
    """A product's kind and a job title are nouns of their own. Any other value stands before the table's noun."""
    words = value.title() if field.endswith("Cuisine") else value.lower()
    if is_a(table, "Product"):
        return plural(words) if field == "id" or is_plural(words) else ""  # "footwear" has no "cheapest" one
    if field == "jobTitle" or singular(words).endswith(table.label):
        return plural(words)
    return f"{singular(words)} {'jobs' if is_a(table, 'JobPosting') else table.plural}"
