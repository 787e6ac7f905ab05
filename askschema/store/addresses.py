"""An address as words to search: one tagged word for each name of its city, region, postcode and country."""

import re
from functools import lru_cache

from askschema.folding import bare_code
from askschema.records import Place
from askschema.store.gazetteer import CODED_REGIONS, City, Gazetteer, Named, metres_between
from askschema.store.words import address_words, squeeze

# A tag starts each word, and says which part of an address it names. No word of a street starts like one.
CITY, REGION, COUNTRY, POSTCODE = "0c", "0r", "0n", "0p"

NICKNAMES = {
    **{"nyc": "newyork", "newyorkcity": "newyork", "sf": "sanfrancisco", "sanfran": "sanfrancisco"},
    **{"la": "losangeles", "dc": "washington", "washingtondc": "washington", "philly": "philadelphia"},
    **{"vegas": "lasvegas", "nola": "neworleans", "slc": "saltlakecity", "okc": "oklahomacity", "atl": "atlanta"},
}

_CITY_QUALIFIER = re.compile(r"[ -](?:by[ -]the|upon|on|am|an der|im|sur)[ -].*|\s*[(,/].*", re.IGNORECASE)
_POSTCODE = re.compile(r"\b(?:\d{4,5}(?:-\d{4})?|[A-Z]\w{1,3} \d[A-Z]\w)\b")
_METRO_AREA = re.compile(r"^greater\s+|\s+(?:(?:bay|metro|metropolitan)\s+)?area$", re.IGNORECASE)
_SAME_CITY = 50_000  # metres


def postcode_forms(postcode: str) -> list[str]:
    """A postcode whole, and the part that names its district: 94301 of 94301-1234, SW1A of SW1A 1AA."""
    district = re.fullmatch(r"(\d{5})-\d{4}|([A-Za-z]\w{1,3}) \d[A-Za-z]\w", postcode)
    return [bare_code(postcode), *([bare_code(district[1] or district[2])] if district else [])]


class Addresses:
    def __init__(self, gazetteer: Gazetteer) -> None:
        self._gazetteer = gazetteer
        self._resolved = lru_cache(maxsize=65536)(self._resolve)
        self._area = lru_cache(maxsize=65536)(self._area_words)

    def complete(self, place: Place) -> Place:
        """A place with what the gazetteer adds to it: the parts of a one-line address, and its city's whereabouts."""
        place = place if place.city else self._split_line(place)
        point = None if place.latitude is None or place.longitude is None else (place.latitude, place.longitude)
        if not place.city or (point and place.region and place.country):
            return place
        cities = self._resolved(place.city, place.region, place.country)
        if point:
            cities = [city for city in cities if metres_between(point, (city.latitude, city.longitude)) < _SAME_CITY]
        if not cities or not (point or _is_clear(cities, qualified=bool(place.region or place.country))):
            return place
        city = cities[0]
        latitude, longitude = point or (city.latitude, city.longitude)
        region, country = place.region or city.region or None, place.country or city.country
        return place._replace(region=region, country=country, latitude=latitude, longitude=longitude)

    def zone(self, place: Place) -> str | None:
        """The name of a place's time zone."""
        place = self.complete(place)
        if place.latitude is not None and place.longitude is not None:
            cities = self._resolved(place.city, place.region, place.country) if place.city else []
            for city in cities:
                if metres_between((place.latitude, place.longitude), (city.latitude, city.longitude)) < _SAME_CITY:
                    return city.zone
            return self._gazetteer.zone_near(place.latitude, place.longitude)
        state, nation = self.named(place.region, place.country)
        if state:
            return self._gazetteer.zone_of_area(state.country, state.code)
        return self._gazetteer.zone_of_area(nation.code, None) if nation else None

    def area(self, place: Place) -> str:
        return self._area(place.city, place.region, place.country)

    def whole(self, place: Place) -> str:
        """All the words of a place: its name and street as written, then its postcode and area."""
        lines = (" ".join(address_words(line)) for line in (place.name, place.street) if line)
        postcodes = (POSTCODE + form for form in (postcode_forms(place.postcode) if place.postcode else ()))
        return " ".join((*lines, *postcodes, self.area(place))).strip()

    def named(self, region: str | None, country: str | None) -> tuple[Named | None, Named | None]:
        nation = self._gazetteer.country(country) if country else None
        if not region:
            return None, nation
        return self._gazetteer.region(region, nation.code if nation else None), nation

    def _resolve(self, city: str, region: str | None, country: str | None) -> list[City]:
        state, nation = self.named(region, country)
        code = state.country if state else None
        code = nation.code if nation else code
        if (country and not nation) or (region and not code):
            return []
        found = self._gazetteer.cities(squeeze(city)) or self._gazetteer.cities(squeeze(f"{city} city"))
        found = [each for each in found if code in (None, each.country)]
        return [each for each in found if not state or each.country != "US" or each.region == state.code]

    def _area_words(self, city: str | None, region: str | None, country: str | None) -> str:
        state, nation = self.named(region, country)
        cities = [squeeze(name) for name in (city, _CITY_QUALIFIER.sub("", city))] if city else []
        words = [CITY + NICKNAMES.get(name, name) for name in cities]
        if region:
            words.append(REGION + squeeze(state.name if state else region))
        if country or (state and state.country == "US" and not city):
            words.append(COUNTRY + (nation.code.lower() if nation else squeeze(country or "us")))
        return " ".join(dict.fromkeys(words))

    def _split_line(self, place: Place) -> Place:
        """Read "12 Main St, Austin, TX 78701" from its end, for as long as the gazetteer knows the parts."""
        line = place.street or place.name
        if not line or (line.lower().startswith("the ") and "," not in line):  # The Phoenix is a venue
            return place
        parts = line.split(",")
        postcode = _POSTCODE.search(",".join(parts[1:]))
        parts = [part for text in parts if (part := _METRO_AREA.sub("", _POSTCODE.sub("", text).strip()))]
        city, region, country = None, place.region, place.country
        if parts and not country and self._is_country(parts[-1]):
            country = parts.pop()
        if parts and not region:
            state = self.named(parts[-1], country)[0]
            is_city = len(parts) == 1 or not state or state.country not in CODED_REGIONS
            if state and not (is_city and self._is_large_city(parts[-1])):
                region = parts.pop()
        if parts and (self._resolved(parts[-1], region, country) or (region != place.region and len(parts) > 1)):
            city = parts[-1]
        code = place.postcode or (postcode[0] if postcode else None)
        return place._replace(city=city, region=region, country=country, postcode=code)

    def _is_country(self, text: str) -> bool:
        state = self._gazetteer.region(text, None)
        return bool(self._gazetteer.country(text)) and not (state and state.country in CODED_REGIONS)

    def _is_large_city(self, text: str) -> bool:
        return any(city.population > 200_000 for city in self._gazetteer.cities(squeeze(text)))


def _is_clear(cities: list[City], *, qualified: bool) -> bool:
    """Whether a name can only reasonably mean the largest of these cities."""
    dominant = len(cities) == 1 or cities[0].population > 10 * cities[1].population
    return dominant and (qualified or cities[0].population > 100_000)
