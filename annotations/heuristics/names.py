"""The grammar of a property's name: `servesCuisine` is a verb and its object."""

from dataclasses import dataclass

from annotations.heuristics.words import is_verb_form, parts_of_speech, split_name
from askschema.english import PREPOSITIONS, singular
from askschema.schema import Field, Kind, Table


@dataclass(frozen=True)
class Name:
    """The parts that a name has. Each is words with spaces between, or empty."""

    words: str
    noun: str = ""  # what the value is: servesCuisine, byArtist
    verb: str = ""  # with its preposition: servesCuisine, worksFor
    participle: str = ""  # a participle or adjective before the value: isBasedOn, availableLanguage
    done: str = ""  # what is done to the noun: currenciesAccepted, dateCreated
    preposition: str = ""  # byArtist
    role: str = ""  # what the row is to the value: memberOf
    counted: str = ""  # numberOfRooms, commentCount

    @property
    def action(self) -> str:
        return self.verb or self.done


def read_name(field: Field) -> Name:
    words = _own_words(field)
    text = " ".join(words)
    if field.kind == Kind.NUMBER and (counted := _counted(words)):
        return Name(text, counted=singular(counted))
    first, *rest = words
    if first == "has" and rest:
        return Name(text, noun=" ".join(rest))
    if first == "is" and rest:
        first, *rest = words = rest
    tail = " ".join(rest)
    if first in PREPOSITIONS:
        return Name(text, noun=tail, preposition=first)
    if is_verb_form(first, "VBZ") and _reads_as_verb(first, rest):
        if words[-1] in PREPOSITIONS:
            return Name(text, verb=" ".join(words))
        joined = 2 if rest and rest[0] in PREPOSITIONS else 1
        return Name(text, noun=" ".join(words[joined:]), verb=" ".join(words[:joined]))
    if words[-1] in PREPOSITIONS - {"in", "out", "up", "off"} or (rest == ["in"] and _describes(first)):
        phrase = " ".join(words)
        return Name(text, participle=phrase) if _describes(words[-2]) else Name(text, role=phrase)
    if rest and is_verb_form(words[-1], "VBN"):
        return Name(text, noun=" ".join(words[:-1]), done=words[-1])
    return Name(text, noun=" ".join(words))


def _own_words(field: Field) -> list[str]:
    """A nested field goes by its label, since its path is nothing that people say."""
    words = split_name(field.label if "." in field.name else field.name)
    return words or ["value"]


def _counted(words: list[str]) -> str:
    words = [word for word in words if word != "total"]
    if words[:2] == ["number", "of"]:
        return " ".join(words[2:])
    if words[:1] == ["num"]:
        return " ".join(words[1:])
    return " ".join(words[:-1]) if words[-1:] == ["count"] else ""


def _reads_as_verb(word: str, rest: list[str]) -> bool:
    """A word such as "offers" is a verb before an object, and a plural alone or before a participle."""
    if "NOUN" not in parts_of_speech(word):
        return True
    return bool(rest) and not is_verb_form(rest[-1], "VBN") and rest[0] != "per"


def _describes(word: str) -> bool:
    return is_verb_form(word, "VBN") or parts_of_speech(word) == {"ADJ"} or word.endswith(("able", "ible"))


def without_table_words(noun: str, table: Table) -> str:
    """A noun as it is said where the table goes without saying: a recipe's "category"."""
    first, _, rest = noun.partition(" ")
    known = {word for name in (table.name, *table.ancestors) for word in split_name(name)}
    return rest if rest and first in known and rest.split()[0] not in PREPOSITIONS else noun
