"""The error that a user can act on."""

import difflib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path


class AskSchemaError(Exception):
    """Bad input or a bad state. The message gives the cause and the remedy, and is shown without a traceback."""


@contextmanager
def reading_agent_file(path: Path) -> Iterator[Path]:
    """Turns a failure to open one of an agent's files into an error that names it."""
    try:
        yield path
    except AskSchemaError:
        raise
    except Exception as error:  # tokenizers and ONNX Runtime raise no narrower class
        raise damaged_file(path, error) from None


def damaged_file(path: Path, error: Exception) -> AskSchemaError:
    cause = " ".join(str(error).split())[:200] if path.exists() else "it is missing"
    return AskSchemaError(f"{path} can't be read: {cause}. Build the agent again, or copy its whole folder.")


def nearest_name(wrong: str, valid: Iterable[str]) -> str:
    """A sentence that points from a wrong name to the valid ones."""
    names = {name.lower(): str(name) for name in valid}
    close = difflib.get_close_matches(wrong.lower(), names, n=1, cutoff=0.5)
    return f"Did you mean {names[close[0]]!r}?" if close else f"Choose from: {', '.join(sorted(names.values()))}."
