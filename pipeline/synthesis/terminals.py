"""The rules that write words: a value, or a phrase round its filling."""

import heapq

from annotations import dictionary
from annotations.function_words import content_words
from annotations.phrasebook import Phrasebook
from annotations.phrases import HOLE, Category, Subject
from askschema import english
from askschema.schema import Schema, Table
from askschema.thingtalk import ast
from pipeline.synthesis import word_lists
from pipeline.synthesis.draft import Draft, Retry
from pipeline.synthesis.facets import Facet
from pipeline.synthesis.forms import AGREEING, FORMS, IN_PLURAL, is_countable
from pipeline.synthesis.invented import Inventor
from pipeline.synthesis.meanings import drawn_name
from pipeline.synthesis.rules import Rule, wording_picker
from pipeline.synthesis.values import Sampler, drawn_text, facet_sampler, free_samplers

Options = tuple[list[list[list[str]]], list[float]]
AFTER_ADJECTIVES = tuple(f" {noun}" for noun in word_lists.load("grammar")["after_adjectives"])
RARE_PHRASE = 0.27  # of the weight of the best phrase in its category


class Terminals:
    def __init__(self, book: Phrasebook, schema: Schema, inventor: Inventor) -> None:
        self.book, self.namespace, self.inventor, self.random = book, schema.namespace, inventor, inventor.random
        self.said = frozenset(word for phrase in book for word in content_words(phrase.text))
        self.draws = free_samplers(inventor, self.said, schema.tables[0])
        self._samplers: dict[tuple[Facet, str], Sampler | None] = {}
        self._phrases: dict[tuple[object, Category, str], Options] = {}

    def sampler(self, attribute: str, facet: Facet) -> Sampler | None:
        key = (facet, attribute.removesuffix("2"))
        if key not in self._samplers:
            nouns = [phrase.text for phrase in self.book.of(Subject(facet.table.name)).get(Category.NOUN, ())]
            self._samplers[key] = facet_sampler(facet, key[1], nouns, self.namespace, self.inventor)
        return self._samplers[key]

    def facet_value(self, attribute: str, facet: Facet, plural: bool | None) -> Rule | None:
        if attribute == "fits":  # no words: the template is only for this type
            return Rule(lambda draft: None)
        sampler = self.sampler(attribute, facet)
        if facet.words and plural is None:  # a search has its own number
            plural = False
        return sampler and self.value(drawn_name(attribute), sampler, facet, plural)

    def value(self, name: str, sample: Sampler, facet: Facet | None = None, plural: bool | None = False) -> Rule:
        """With `plural` None, the value agrees with the noun that it stands for."""
        is_text = bool(facet and facet.is_text)
        # "comedies" and "kettles", but not "italians"
        needs_noun = plural is None and bool(facet and (facet.is_called("kind") or facet.is_called("goods")))

        def write(draft: Draft) -> None:
            drawn = sample()
            for _ in range(8):  # the second value of a range is the larger one
                if name != "value2" or is_text or drawn.follows(draft.drawn["value"]):
                    break
                drawn = sample()
            else:
                raise Retry
            if (drawn.words in draft.values and name != "scale") or (
                needs_noun and not dictionary.is_noun(drawn.words)
            ):
                raise Retry
            draft.values.append(drawn.words)
            if plural or (plural is None and draft.plural):
                drawn = drawn_text(english.plural(drawn.words), drawn.field, self.namespace)
            if is_text and draft.pieces and f" {draft.pieces[-1]}".endswith(" a ") and not is_countable(drawn.words):
                draft.pieces[-1] = draft.pieces[-1][:-2]
            draft.drawn[name], draft.last_size = drawn, drawn.size
            draft.pieces.append(drawn.words)

        return Rule(write, 1.0)

    def phrase(self, options: Options, filling: Rule | None, is_counted: bool, flag: ast.Condition | None) -> Rule:
        """A counted noun agrees with the number before it. `flag` is the fixed condition that the phrase says."""
        fill = filling and filling.write
        pick = wording_picker([list(zip(*options, strict=True))], RARE_PHRASE, self.random)

        def write(draft: Draft) -> None:
            halves = pick(draft)[draft.last_size != 1 if is_counted else draft.plural]
            draft.pieces.append(halves[0])
            if fill:
                fill(draft)
                if halves[1].startswith(AFTER_ADJECTIVES) and not dictionary.is_adjectival(draft.pieces[-1]):
                    raise Retry
                draft.pieces.append(halves[1])
            elif flag:
                draft.conditions.append(flag)

        return Rule(write, min(1.0, sum(options[1])) * (filling.ease if filling else 1))

    def comparison(self, options: Options, filling: Rule) -> Rule:
        """A quantity's preposition, which may be none: "songs under 3 minutes", but not "songs 3 minutes"."""
        phrase = self.phrase(options, filling, False, None)

        def write(draft: Draft) -> None:
            start = len(draft.pieces)
            phrase.write(draft)
            if "".join(draft.pieces[start:]) == draft.values[-1]:
                raise Retry

        return Rule(write, phrase.ease)

    def phrase_options(self, category: Category, form: str, table: Table, facet: Facet | None) -> Options:
        """Each phrase in the singular and the plural, cut at its #, and the phrases' weights."""
        key = (facet or table.name, category, form)
        if key not in self._phrases:
            phrases = (facet.phrases if facet else self.book.of(Subject(table.name))).get(category, ())
            in_plural = FORMS["plural"] if category == Category.COUNTS else IN_PLURAL.get(category, str)
            options, weights = self._phrases[key] = [], []
            for phrase in heapq.nlargest(1, phrases, key=lambda each: each.score) if form == "main" else phrases:
                text = FORMS[form](phrase.text) if form else phrase.text
                texts = [text, in_plural(text) if text and form in AGREEING else text]
                if texts[0] and texts[1] and phrase.score > 0:
                    options.append([texts[0].split(HOLE), texts[1].split(HOLE)])
                    weights.append(phrase.score ** (2 if category == Category.NOUN else 1))
        return self._phrases[key]
