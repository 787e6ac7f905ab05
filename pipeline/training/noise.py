"""The mess of real typing, added to clean examples: typos, lost words, and values that are cut short or strange."""

from collections.abc import Container
from dataclasses import replace
from random import Random

from annotations.function_words import FUNCTION_WORDS
from askschema.parser.frame import Mention, Slot, slot_field
from askschema.schema import Kind, Schema
from pipeline.training.tagging import Tagged

DROPPED, MISTYPED, STRANGE_VALUE, STRAY, UNKNOWN = 0.06, 0.012, 0.2, 0.006, 0.008
DROPPABLE = frozenset("a an the me of for that which is are do does has have to it , 's - you i all".split())
STRAYS = "the a just also currently really actually any all possibly maybe still , - that is".split()
OPEN_KINDS = (Kind.NAME, Kind.ENTITY, Kind.LINK, Kind.TEXT, Kind.PLACE, Kind.PROSE)
SHORTENED, ARTICLE_SLIP = 0.25, 0.04
SLIPPED = 0.06
SLIPS = {"than": "then", "an": "a", "their": "there", "has": "have", "have": "has", "is": "are", "does": "do"}
WORDY_TITLE = 0.1
TITLE_WORDS = "of the a and to in on my me you it i we is be will there no not all for with up out go just".split()
KEYBOARD = "qwertyuiop asdfghjkl zxcvbnm"


def mistype(word: str, random: Random) -> str:
    if len(word) < 3 or not (word.isalpha() and word.isascii()):
        return word
    at = random.randrange(1, len(word) - 1)
    neighbor = KEYBOARD[KEYBOARD.index(word[at]) + random.choice((-1, 1)) - len(KEYBOARD) * (word[at] == "m")].strip()
    middle = random.choice(
        (word[at + 1], word[at + 1] + word[at], neighbor + word[at + 1], word[at] * 2 + word[at + 1])
    )
    return word[:at] + middle + word[at + 2 :]


def shorten(value: list[str], plain: Container[str], random: Random) -> list[str]:
    """People often say only the start of a name, or its end, if that isn't a `plain` word such as "hotel"."""
    size = random.randint(1, len(value))
    kept = value[:size] if random.random() < 0.7 else value[-size:]
    dangles = any(not word.isalpha() or word in FUNCTION_WORDS for word in (kept[0], kept[-1]))
    return value if dangles or all(word in plain for word in kept) else kept


def is_title(schema: Schema, table: str, slot: Slot) -> bool:
    kind = slot_field(schema, table, slot).kind
    return kind in (Kind.NAME, Kind.LINK) and "CreativeWork" in schema.by_name[table].ancestors


def add_noise(example: Tagged, schema: Schema, vocabulary: list[str], known: Container[str], random: Random) -> Tagged:
    """`known` are the words that stand outside values, and `vocabulary` holds others."""
    words: list[str] = []
    mentions: list[Mention] = []

    def copy_plain(plain: tuple[str, ...]) -> None:
        for at, word in enumerate(plain):
            roll = random.random()
            if roll < STRAY:
                words.append(random.choice(STRAYS))
            elif roll < STRAY + UNKNOWN and at:  # not beside a value, where it could be a part of it
                words.append(random.choice(vocabulary))
            if roll < 1 - DROPPED or word not in DROPPABLE:
                slip = random.random()
                words.append(
                    mistype(word, random) if slip < MISTYPED else SLIPS.get(word, word) if slip < SLIPPED else word
                )

    done = 0
    for mention in example.frame.mentions if example.frame else ():
        assert example.frame
        copy_plain(example.words[done : mention.start])
        value, done = list(example.words[mention.start : mention.end]), mention.end
        if slot_field(schema, example.frame.table, mention.slot).kind in OPEN_KINDS:
            value = shorten(value, known, random) if random.random() < SHORTENED else value
            if random.random() < ARTICLE_SLIP and words[-1:] not in ([], ["the"], ["a"], ["an"]):
                words.append("the")
            at, roll = random.randrange(len(value)), random.random()
            if roll < STRANGE_VALUE:
                value[at : at + (random.random() < 0.7)] = [random.choice(vocabulary)]
            elif roll < STRANGE_VALUE + WORDY_TITLE and is_title(schema, example.frame.table, mention.slot):
                value.insert(random.randint(0, len(value)), random.choice(TITLE_WORDS))
            elif roll > 1 - 4 * MISTYPED:
                value[at] = mistype(value[at], random)
        mentions.append(mention._replace(start=len(words), end=len(words) + len(value)))
        words += value
    copy_plain(example.words[done:])
    frame = example.frame and replace(example.frame, mentions=tuple(mentions))
    return Tagged(tuple(words), frame, example.intent) if words else example
