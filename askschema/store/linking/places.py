"""Link a place's name to addresses, or to a point on the map."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from statistics import median

from askschema.folding import fold
from askschema.records import Place
from askschema.schema import Kind
from askschema.store.addresses import CITY, COUNTRY, NICKNAMES, POSTCODE, REGION
from askschema.store.gazetteer import CODED_REGIONS, City, Named, metres_between
from askschema.store.index import Index
from askschema.store.layout import Column
from askschema.store.linking.match import NEARBY, Fit, Match, Point, UnknownPlaceError, WidePlaceError
from askschema.store.linking.spelling import near_spellings
from askschema.store.words import STREET_WORDS, address_words, squeeze

_MAX_WORDS = 14
_MAX_READINGS = 40
_LARGER_THAN_A_STREET = 50_000  # people: "Houston" is the city before it is Houston St
_MAX_SAMPLES = 25
_LEVELS = (CITY, REGION, COUNTRY)
_JOINERS = ("in", "on", "at", "near", "of")
_LEADING = re.compile(
    r"^(?:(?:downtown|down town|uptown|midtown|central|greater|inner|metro|old town|in|near|around|the|beautiful"
    r"|(?:city|town|state|province|country|heart|center) of|zip code|zip|postal code|postcode"
    r"|n|s|e|w|northern|southern|eastern|western) )+"
)
_TRAILING = re.compile(r"(?: (?:downtown|area|bay area|metro|metropolitan|region|city|center|zip code|zip|proper))+$")

# The tagged words that some words of a name could be, given the part of an address that they stand for.
Lookup = Callable[[str, Sequence[str]], list[str]]


class PlaceLinker:
    def __init__(self, index: Index, column: Column, name_column: Column) -> None:
        self._index = index
        self._gazetteer = index.gazetteer
        self._column = column
        self._name_column = name_column
        self._mapped = column.field.kind is Kind.PLACE

    def link(self, text: str) -> Match:
        """The addresses in a place, else what lies around it. A name that means nothing raises UnknownPlaceError."""
        forms = _forms(text)
        for words in forms:
            if match := self._as_written(words, shortened=words is not forms[0]):
                return match
        for words in forms:
            if match := self._in_addresses(words, self._respelt, Fit.SPELLING):
                return match
        if self._mapped and (point := self._named_row(text)):
            return Match(Fit.AROUND, point=point)
        if any(self._looks_real(words) for words in forms):
            return Match(Fit.NOTHING)
        raise UnknownPlaceError(text)

    def _as_written(self, words: Sequence[str], *, shortened: bool) -> Match | None:
        if match := self._in_addresses(words, self._stored, Fit.OTHER_NAME if shortened else Fit.WORDS):
            return match
        street, city = self._on_streets(words), self._city(words)
        if street and city and (venue := self._venue(words)):
            return replace(street, fit=Fit.OTHER_NAME, found=(venue,))
        if city and (city.population > _LARGER_THAN_A_STREET or not street):
            if self._in_data(city):
                return Match(Fit.OTHER_NAME, (self._city_words(city),), "area", (self._point(city).name,))
            return Match(Fit.AROUND, point=self._point(city)) if self._mapped else Match(Fit.NOTHING)
        if self._is_state_or_country(words):
            return Match(Fit.NOTHING)
        if shortened:
            return None
        return street or (Match(Fit.NOTHING) if self._is_known_area(words) else None)

    def locate(self, text: str) -> Point:
        """The point that distances from a place are measured from. A misspelt name has that of its right spelling."""
        if point := self._point_as_written(text):
            return point
        match = self.link(text)
        name = match.found[0] if match.found else text
        if point := match.point or self._point_as_written(name) or self._centre(match, name):
            return point
        raise UnknownPlaceError(text)

    def _point_as_written(self, text: str) -> Point | None:
        for words in _forms(text):
            city, addresses = self._city(words), self._in_addresses(words, self._stored)
            if city and (self._in_data(city) or not addresses):
                return self._point(city)
            if not city and (self._is_state_or_country(words) or _is_wider_than_a_city(addresses)):
                raise WidePlaceError(text)
            if point := self._centre(addresses or self._on_streets(words), text):
                return point
            if city:
                return self._point(city)
        return None

    def _areas(self, words: Sequence[str], lookup: Lookup, levels: Sequence[str] = _LEVELS) -> Iterator[list[str]]:
        """Each way to read words as a city, a region and a country, in that order, with a postcode anywhere."""
        if not words:
            yield []
        elif levels != _LEVELS and words[0] in _JOINERS and len(words) > 1:
            yield from self._areas(words[1:], lookup, levels)
        for size in range(len(words), 0, -1):
            head, rest = words[:size], words[size:]
            for tag in (*levels, POSTCODE):
                later = levels if tag == POSTCODE else levels[levels.index(tag) + 1 :]
                for word in lookup(tag, head):
                    yield from ([word, *others] for others in self._areas(rest, lookup, later))

    def _world(self, tag: str, words: Sequence[str]) -> list[str]:
        name = "".join(words)
        if tag == POSTCODE:
            return (
                [tag + name] if self._mapped and len(words) <= 2 and re.fullmatch(r"[a-z]{0,2}\d\w{1,8}", name) else []
            )
        if tag == CITY:
            return [tag + NICKNAMES.get(name, name)]
        if tag == COUNTRY:
            return [tag + each.code.lower() for each in self._gazetteer.named("country", name)] or [tag + name]
        name = name.removesuffix("state") if len(words) > 1 else name
        regions = self._gazetteer.named("region", name)
        coded = [region for region in regions if len(name) > 3 or region.country in CODED_REGIONS]
        return list(dict.fromkeys([tag + name, *(tag + squeeze(region.name) for region in coded or regions)]))

    def _stored(self, tag: str, words: Sequence[str]) -> list[str]:
        found = self._world(tag, words)
        return found if tag == POSTCODE else [w for w in found if self._index.has_word(self._column, "area", w)]

    def _respelt(self, tag: str, words: Sequence[str]) -> list[str]:
        name = "".join(words)
        if (stored := self._stored(tag, words)) or tag == POSTCODE or len(words) > 3:
            return stored
        if tag == COUNTRY:
            known = {squeeze(c.name): tag + c.code.lower() for c in self._countries()}
        else:
            known = {word[len(tag) :]: word for word in self._index.words_from(self._column, "area", tag + name[0])}
        return [known[other] for other in near_spellings(name, list(known))]

    def _countries(self) -> list[Named]:
        codes = (word[len(COUNTRY) :] for word in self._index.words_from(self._column, "area", COUNTRY))
        return [country for code in codes for country in self._gazetteer.named("country", code)]

    def _in_addresses(self, words: Sequence[str], lookup: Lookup, fit: Fit = Fit.WORDS) -> Match | None:
        readings = list(islice(self._areas(words, lookup), _MAX_READINGS))
        name = "".join(words)
        # "LA" is a city before it is a state, and "CA" a state before it is a country.
        preferred = self._column.tag
        if not preferred and name in NICKNAMES:
            preferred = CITY
        elif not preferred and len(name) == 2:
            preferred = REGION
        first = [reading for reading in readings if reading[0][:2] == preferred]
        if name == "la" and preferred == CITY:
            readings = first
        return self._match(first, fit) or self._match(readings, fit)

    def _on_streets(self, words: Sequence[str]) -> Match | None:
        """A street or a venue, which the name of its area may follow."""
        for size in range(len(words), 0, -1) if self._mapped else ():
            street, rest = " ".join(words[:size]), words[size:]
            rest = rest[1:] if len(rest) > 1 and rest[0] in _JOINERS else rest
            areas = islice(self._areas(rest, self._stored), _MAX_READINGS)
            if len(street) > 2 and (match := self._match([[street, *area] for area in areas], Fit.WORDS)):
                return match
        return None

    def _venue(self, words: Sequence[str]) -> str | None:
        terms = self._index.search(self._column, "text", [[" ".join(words)]], _MAX_SAMPLES)
        places = (self._index.cell(self._column, term) for term in terms)
        names = (place.name for place in places if isinstance(place, Place) and place.name)
        return next((name for name in names if address_words(name) == list(words)), None)

    def _match(self, readings: list[list[str]], fit: Fit) -> Match | None:
        part = "area" if all(word[:2] in _LEVELS for reading in readings for word in reading) else "text"
        hits = [
            (tuple(each), terms[0]) for each in readings if (terms := self._index.search(self._column, part, [each], 1))
        ]
        if not hits:
            return None
        found = (
            (self._spelt_out(hits[0][0], self._index.cell(self._column, hits[0][1])),) if fit is not Fit.WORDS else ()
        )
        return Match(fit, tuple(dict.fromkeys(reading for reading, _ in hits)), part, found)

    def _spelt_out(self, reading: Sequence[str], cell: object) -> str:
        names = []
        for word in reading:
            tag, name = word[:2], word[2:]
            known = self._gazetteer.named({REGION: "region", COUNTRY: "country"}.get(tag, ""), name)
            if known:
                names.append(known[0].name)
            elif tag == CITY and isinstance(cell, Place) and cell.city:
                names.append(cell.city)
            elif tag == CITY and self._column.tag == CITY and cell:
                names.append(str(cell))
            else:
                names.append(name.title())
        return ", ".join(names)

    def _city(self, words: Sequence[str]) -> City | None:
        """The gazetteer's city of this name: one that the site has addresses in, else the largest."""
        for reading in islice(self._areas(words, self._known), _MAX_READINGS):
            if reading[0].startswith(CITY) and not (len(reading) == 1 and self._is_state_or_country(words)):
                cities = [c for c in self._cities(reading[0][2:]) if all(self._lies_in(c, w) for w in reading[1:])]
                if cities:
                    return next((city for city in cities if self._in_data(city)), cities[0])
        return None

    def _cities(self, name: str) -> list[City]:
        return self._gazetteer.cities("newyorkcity" if name == "newyork" else name)

    def _known(self, tag: str, words: Sequence[str]) -> list[str]:
        found = self._world(tag, words)
        if tag == CITY:
            return [word for word in found if self._cities(word[2:])]
        sort = "region" if tag == REGION else "country"
        return found if tag == POSTCODE else [word for word in found if self._gazetteer.named(sort, word[2:])]

    def _lies_in(self, city: City, word: str) -> bool:
        if word.startswith(REGION):
            regions = self._gazetteer.named("region", word[2:])
            return any(r.country == city.country and (r.country != "US" or r.code == city.region) for r in regions)
        return word.startswith(POSTCODE) or word[2:] == city.country.lower()

    def _city_words(self, city: City) -> tuple[str, str]:
        name = squeeze(city.name)
        state = self._gazetteer.region(city.region, "US") if city.country == "US" else None
        area = REGION + squeeze(state.name) if state else COUNTRY + city.country.lower()
        return CITY + NICKNAMES.get(name, name), area

    def _in_data(self, city: City) -> bool:
        return bool(self._index.search(self._column, "area", [self._city_words(city)], 1))

    def _is_state_or_country(self, words: Sequence[str]) -> bool:
        """Whether a name means a state or a country, rather than a small town that shares it."""
        name = "".join(words)
        states = any(region.country in CODED_REGIONS for region in self._gazetteer.named("region", name))
        large = any(city.population > 500_000 for city in self._cities(NICKNAMES.get(name, name)))
        return (states or bool(self._gazetteer.named("country", name))) and not large

    def _is_known_area(self, words: Sequence[str]) -> bool:
        readings = islice(self._areas(words, self._known), _MAX_READINGS)
        return any(not reading[0].startswith((CITY, POSTCODE)) for reading in readings)

    def _looks_real(self, words: Sequence[str]) -> bool:
        """Whether a name that no address has is still a place: a postcode, or a street in a known area."""
        tails = (words[start:] for start in range(1, len(words)) if words[start - 1] in (*_JOINERS, *STREET_WORDS))
        known = any(next(self._areas(tail, self._known), None) for tail in tails)
        return known or words[-1] in STREET_WORDS or bool(self._world(POSTCODE, words))

    def _point(self, city: City) -> Point:
        return Point(city.latitude, city.longitude, self._gazetteer.full_name(city))

    def _centre(self, match: Match | None, name: str) -> Point | None:
        """The middle of the matching addresses, if they lie together."""
        terms = self._index.search(self._column, "text", match.choices, _MAX_SAMPLES) if match else []
        return _middle([self._index.cell(self._column, term) for term in terms], name)

    def _named_row(self, text: str) -> Point | None:
        """Where the one row with this name is, as in "hotels near the Drake"."""
        name, words = self._name_column, fold(text, marked=self._index.about["marked words"])
        terms = self._index.search(name, "text", [[words]], 2) if name.field.kind is Kind.NAME and words else []
        if len(terms) != 1 or terms[0].rows > 1:
            return None
        item = self._index.item(name.table, terms[0].row)
        return _middle(item.values(self._column.field.name), str(item.values("id")[0]))


def _is_wider_than_a_city(match: Match | None) -> bool:
    return match is not None and all(word[:2] in (REGION, COUNTRY) for choice in match.choices for word in choice)


def _middle(cells: Sequence[object], name: str) -> Point | None:
    places = (cell for cell in cells if isinstance(cell, Place))
    points = [(p.latitude, p.longitude) for p in places if p.latitude is not None and p.longitude is not None]
    if not points:
        return None
    middle = median(point[0] for point in points), median(point[1] for point in points)
    return Point(*middle, name) if all(metres_between(middle, point) < 2 * NEARBY for point in points) else None


def _forms(text: str) -> list[list[str]]:
    """A name's words, then without those that only qualify it, as in "downtown Seattle"."""
    whole = " ".join(address_words(text)[:_MAX_WORDS])
    bare = _LEADING.sub("", whole)
    return [
        form.split() for form in dict.fromkeys((whole, _TRAILING.sub("", whole), bare, _TRAILING.sub("", bare))) if form
    ]
