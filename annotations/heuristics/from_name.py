"""Phrases that a property's name gives, by its shape and the type of its values."""

from collections.abc import Collection, Iterator

from annotations.heuristics.conditions import boolean_guesses, member_guesses
from annotations.heuristics.guess import Guess
from annotations.heuristics.names import Name, read_name, without_table_words
from annotations.heuristics.roles import address_part, holds_agents, holds_names, is_person
from annotations.heuristics.words import (
    EMPTY_NOUNS,
    action_verb,
    agent_verb,
    conjugate,
    open_compound,
    parts_of_speech,
    split_name,
)
from annotations.phrases import Category as C
from askschema.english import plural, singular
from askschema.schema import Field, Kind, Table
from schemaorg.inference.profile import FieldProfile

# Values are categories, as genres are, when they are short and each is shared by several rows.
CATEGORY_WORDS, CATEGORY_ROWS = 2.5, 3
EVENT_KINDS = frozenset({Kind.DATE, Kind.TIME, Kind.PLACE})


def name_guesses(table: Table, field: Field, profile: FieldProfile, parts: Collection[str]) -> Iterator[Guess]:
    """`parts` are the tables whose rows only occur inside others, and so aren't asked for by name."""
    name = read_name(field)
    bases = base_nouns(table, field)
    top = 1 if name.noun or name.counted else 0.4  # a name that holds no noun gives only a stopgap
    yield from (Guess(C.BASE, base, top / (1 + rank / 2)) for rank, base in enumerate(bases))
    if field.kind == Kind.BOOLEAN:
        yield from boolean_guesses(name)
    elif field.kind == Kind.ENUM:
        yield from member_guesses(field, bases[0])
    elif name.counted:
        yield from _count_guesses(field, name)
    elif field.kind in (Kind.DATE, Kind.TIME):
        yield from _moment_guesses(name, field.kind)
    elif field.kind == Kind.PLACE or field.unit == "s":
        if event_of(name) not in split_name(table.name):
            yield from _activity_guesses(name, field.kind)
    elif field.kind == Kind.LINK and field.target in parts:
        yield Guess(C.COUNTS, bases[0])
    elif holds_names(field) or field.kind in (Kind.COUNTRY, Kind.REGION):
        yield from _relation_guesses(name)
        if " " in name.verb and holds_agents(field) and is_person(table):
            # Asked where a person does something, people name the organisation before the town.
            yield Guess(C.ASK, f"where does # {conjugate(name.verb.split()[0], 'VB')}")
        if name.noun and not address_part(field):
            yield from _noun_guesses(field, bases[0], name)
            if holds_agents(field) and not is_person(table):
                yield Guess(C.OWNER, "#'s")
            if _are_categories(profile) and field.kind == Kind.TEXT and not is_person(table):
                yield Guess(C.ADJECTIVE, "#", 0.5)


def base_nouns(table: Table, field: Field) -> list[str]:
    """What the property is called, best first. There is always one."""
    name, label = read_name(field), " ".join(split_name(field.label))
    if name.counted:
        return [f"number of {plural(name.counted)}", f"{name.counted} count"]
    if field.kind == Kind.BOOLEAN:
        return [label or name.words, *([f"{singular(name.noun)} policy"] if name.noun and name.action else [])]
    if label and label != name.words and not name.noun:
        return [label]
    if name.role:
        return [name.role.rpartition(" ")[0]]
    if not name.noun:
        # "works for" is no noun, but the class of its values is.
        kind = " ".join(split_name(field.target or ""))
        relation = conjugate(name.verb, "VBN") if name.verb else name.participle or name.words
        return [kind, f"{kind} {relation}"] if kind else [name.words.removeprefix("is ")]
    nouns = [label] if label != name.words else []
    nouns += [name.words] if name.done else []
    abbreviated = label != name.words and not any(map(parts_of_speech, name.noun.split()))
    if not (abbreviated and field.kind == Kind.PLACE) and not (name.done and field.kind in EVENT_KINDS):
        nouns += [without_table_words(name.noun, table), name.noun]
    if field.many and holds_names(field):
        nouns = [singular(noun) for noun in nouns if noun]
    spaced = [" ".join(map(open_compound, noun.split())) for noun in nouns]
    return [noun for noun in dict.fromkeys(nouns + spaced) if noun] or [name.words]


def _count_guesses(field: Field, name: Name) -> Iterator[Guess]:
    counted = name.counted
    yield Guess(C.COUNTS, counted)
    # "Number of" counts a row's parts. A "count" is often of what people did to it.
    verb = action_verb(counted) if field.name.endswith("Count") else None
    if verb and (verb != counted or "NOUN" in parts_of_speech(f"{verb}er")):
        done = conjugate(verb, "VBN")
        yield from (Guess(C.PASSIVE_VERB, f"{done} {amount}") for amount in ("# times", "by # people", "by # users"))
        if verb == counted:
            yield from (Guess(C.MOST, f"most {done}"), Guess(C.LEAST, f"least {done}"))
        yield Guess(C.ASK, f"how many people have {done} #")
        yield Guess(C.ASK, f"how many times has # been {done}")


def _relation_guesses(name: Name) -> Iterator[Guess]:
    noun = name.noun
    if name.verb:
        yield Guess(C.VERB, f"{name.verb} #")
        if noun:
            yield Guess(C.VERB, f"{name.verb} # {noun}", 0.6)
    if name.participle:
        yield Guess(C.PASSIVE_VERB, f"{name.participle} #")
    if name.done:
        yield Guess(C.VERB, f"{conjugate(name.done, 'VBZ')} #")
    if name.preposition:
        yield Guess(C.PREPOSITION, f"{name.preposition} #")
        if noun:
            yield Guess(C.PREPOSITION, f"{name.preposition} the {noun} #", 0.4)
            yield Guess(C.PREPOSITION, f"{name.preposition} the # {noun}", 0.2)
    if name.role:
        role, _, preposition = name.role.rpartition(" ")
        for form in dict.fromkeys([role, singular(role)]):
            yield Guess(C.REVERSE_PROPERTY, f"{form} {preposition} #")
            yield Guess(C.REVERSE_PROPERTY, f"# {form}", 0.6)


def _noun_guesses(field: Field, base: str, name: Name) -> Iterator[Guess]:
    if field.many:
        yield Guess(C.COUNTS, base)
    if holds_agents(field):
        yield Guess(C.PREPOSITION, f"with the {base} #", 0.2)
        yield Guess(C.PREPOSITION, f"with # as the {base}", 0.2)
        if verb := agent_verb(singular(name.noun).split()[-1]):
            yield Guess(C.PASSIVE_VERB, f"{conjugate(verb, 'VBN')} by #")
        return
    yield Guess(C.PROPERTY, f"# {base}")
    yield Guess(C.PREPOSITION, f"with the {base} #", 0.2)
    if field.many and field.kind in (Kind.TEXT, Kind.ENTITY):
        yield Guess(C.PROPERTY, "#", 0.8)


def _are_categories(profile: FieldProfile) -> bool:
    rows = sum(count for _, count in profile.values)
    words = sum(len(str(value).split()) * count for value, count in profile.values)
    return bool(rows) and words <= CATEGORY_WORDS * rows and rows >= CATEGORY_ROWS * len(profile.values)


def event_of(name: Name) -> str:
    """What happens at a date, time or place: the "pickup" of a pickup time."""
    return name.done or name.noun.rpartition(" ")[0].rpartition(" ")[2]


def _moment_guesses(name: Name, kind: Kind) -> Iterator[Guess]:
    event = event_of(name)
    if name.verb or name.participle:
        yield Guess(C.VERB if name.verb else C.PASSIVE_VERB, f"{(name.verb or name.participle).split()[0]} #")
    if not event or event in EMPTY_NOUNS:
        return
    verb = event if name.done else action_verb(event)
    if verb and kind == Kind.DATE:
        yield Guess(C.PASSIVE_VERB, f"{conjugate(verb, 'VBN')} #")
        yield Guess(C.BASE, f"year {conjugate(verb, 'VBN')}", 0.3)
    if name.done:
        return
    if verb:
        yield Guess(C.VERB, f"{conjugate(verb, 'VBZ')} #", 0.6)
    if kind == Kind.TIME:
        for noun in dict.fromkeys([event, open_compound(event), open_compound(event).replace(" ", "-")]):
            yield Guess(C.BASE, noun, 0.4)
            yield Guess(C.BASE, f"{noun} time", 0.5)
            yield Guess(C.PROPERTY, f"{noun} #", 0.6)
            yield Guess(C.PROPERTY, f"{noun} time #", 0.6)
            yield Guess(C.VERB, f"allows {noun} #", 0.4)
            yield from (Guess(C.ASK, f"{when} is {noun} at #") for when in ("when", "what time"))
        if verb:
            yield Guess(C.VERB, f"lets me {verb} #", 0.5)
            yield Guess(C.PREPOSITION, f"where i can {verb} #", 0.5)
            yield from (Guess(C.ASK, f"{when} can i {verb} at #") for when in ("when", "what time"))


def _activity_guesses(name: Name, kind: Kind) -> Iterator[Guess]:
    """Where, or for how long, something is done."""
    event = event_of(name)
    verb = event if name.done else action_verb(event)
    if not verb:
        return
    if kind != Kind.PLACE:
        yield Guess(C.VERB, f"takes # to {conjugate(verb, 'VB')}")
        yield Guess(C.ASK, f"how long does # take to {conjugate(verb, 'VB')}")
    elif name.done:
        yield Guess(C.PASSIVE_VERB, f"{verb} in #")
        yield Guess(C.ASK, f"where was # {verb}")
    else:
        yield Guess(C.VERB, f"{conjugate(verb, 'VBZ')} in #")
        yield Guess(C.ASK, f"where does # {verb}", 0.8)
        yield from (Guess(C.ASK, f"{which} city does # {verb} in") for which in ("what", "which"))
