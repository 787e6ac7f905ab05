"""The error that a user can act on."""

import difflib
from collections.abc import Iterable


class AskSchemaError(Exception):
    """Bad input or a bad state. The message gives the cause and the remedy, and is shown without a traceback."""


def nearest_name(wrong: str, valid: Iterable[str]) -> str:
    """A sentence that points from a wrong name to the valid ones."""
    names = {name.lower(): str(name) for name in valid}
    close = difflib.get_close_matches(wrong.lower(), names, n=1, cutoff=0.5)
    return f"Did you mean {names[close[0]]!r}?" if close else f"Choose from: {', '.join(sorted(names.values()))}."
