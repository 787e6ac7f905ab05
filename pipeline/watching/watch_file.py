"""watches.yaml: the owner's standing questions. It holds their targets' secrets, so only its owner may read it."""

from collections.abc import Sequence
from pathlib import Path

import yaml
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from askschema.errors import AskSchemaError
from askschema.textfile import read_text, replace_file

WATCH_FILE = "watches.yaml"
FORMAT = 1
_HEADER = "# Standing questions, from `askschema watch`. Keep this file private: a target may hold a secret.\n"


class Watch(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True)

    id: str
    question: str
    program: str  # which decides what matches, so that training again changes nothing
    notify: str = Field(repr=False)
    near: str | None = None


class _WatchFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    format: int = FORMAT
    watches: list[Watch] | None = None


def read_watches(folder: Path) -> list[Watch]:
    """An error names the place of a mistake, and quotes nothing, since that could be a secret."""
    path = folder / WATCH_FILE
    if not path.exists():
        return []
    try:
        data = yaml.safe_load(read_text(path)) or {}
        if isinstance(data, dict) and isinstance(data.get("format"), int) and data["format"] > FORMAT:
            raise AskSchemaError(f"{path} was written by a later release. Upgrade askschema.")
        watches = _WatchFile.model_validate(data).watches or []
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        raise AskSchemaError(
            f"{path}{f', line {mark.line + 1},' if mark else ''} is not valid YAML. Mend it."
        ) from None
    except ValidationError as error:
        fault = error.errors()[0]
        where = " ".join(str(part + 1) if isinstance(part, int) else part for part in fault["loc"][:3])
        raise AskSchemaError(f"{path} has a mistake at `{where}`: {fault['msg']}. Mend it.") from None
    if len({watch.id for watch in watches}) < len(watches):
        raise AskSchemaError(f"Two watches of {path} have the same id. Change one.")
    return watches


def write_watches(folder: Path, watches: Sequence[Watch]) -> None:
    data = {"format": FORMAT, "watches": [watch.model_dump(exclude_none=True) for watch in watches]}
    text = yaml.safe_dump(data, sort_keys=False, allow_unicode=True, width=1000)
    (folder / WATCH_FILE).touch(0o600)
    replace_file(folder / WATCH_FILE, _HEADER + text)
