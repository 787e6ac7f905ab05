"""Price levels, which sites write as a row of currency signs. The store keeps them as it does any enumeration."""

from askschema.schema import PRICE_LEVELS, Field
from askschema.thingtalk.ast import Member
from askschema.values.numbers import read_number
from askschema.values.value_type import Span


def read_level(field: Field, span: Span) -> Member | None:
    """The level that "$$" or "2" stands for."""
    is_signs = len(set(span.text)) == 1 and span.text[0] in "$£€¥"
    level = len(span.text) if is_signs else read_number(span.text)
    if level is None or level not in range(1, len(PRICE_LEVELS) + 1):
        return None
    return Member(PRICE_LEVELS[int(level) - 1])
