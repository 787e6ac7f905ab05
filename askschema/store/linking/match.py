"""What a user's words were linked to."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from askschema.errors import AskSchemaError
from askschema.folding import fold
from askschema.store.index import Choices

MAX_WORDS = 40  # of one value in a program
NEARBY = 16_093.44  # metres: "near me" and "around" a place mean within 10 miles


class Fit(Enum):
    WORDS = auto()  # the words themselves
    SCATTERED = auto()  # the words, apart or in another order
    OTHER_NAME = auto()  # an acronym, or what a city is also called
    SPELLING = auto()
    AROUND = auto()  # no address names the place, so what lies near it
    NOTHING = auto()


class Point(NamedTuple):
    latitude: float
    longitude: float
    name: str = ""


@dataclass(frozen=True)
class Match:
    fit: Fit
    choices: Choices = ()
    part: str = "text"  # the column that the choices are searched in
    found: tuple[str, ...] = ()  # the commonest few matching values, as answers show them
    point: Point | None = None  # for AROUND
    is_whole: bool = False  # a choice must be all of a value: the size "large" is not "extra large"

    def is_exactly(self, value: str) -> bool:
        """Whether a stored value is just the words that were asked for."""
        return any((fold(value, marked=marked),) in self.choices for marked in (True, False))


class UnknownPlaceError(AskSchemaError):
    PROBLEM, REMEDY = "I can't find a place called “{}”", "Try a city with its state or country."

    def __init__(self, place: str) -> None:
        self.problem = self.PROBLEM.format(place)
        super().__init__(f"{self.problem}. {self.REMEDY}")


class WidePlaceError(UnknownPlaceError):
    """A state or a country is no point to measure from."""

    PROBLEM, REMEDY = "“{}” is too large to measure distances from", "Name a city in it."


class NeedsLocationError(AskSchemaError):
    def __init__(self, problem: str = "I need to know where you are") -> None:
        super().__init__(f"{problem}. Share your location, or name a city.")
