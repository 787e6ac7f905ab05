"""Reading domain.yaml, so that each mistake is reported with its line."""

import dataclasses
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from askschema.errors import AskSchemaError, nearest_name
from askschema.textfile import read_text
from pipeline.domain.settings import Settings

MAX_BYTES = 1_000_000
MAX_DEPTH = 3  # a section, a setting, a list

Key = tuple[str | int, ...]


@dataclass(frozen=True)
class SettingsFile:
    path: Path | None = None
    values: dict[str, Any] = field(default_factory=dict)
    lines: dict[Key, int] = field(default_factory=dict)

    def where(self, key: Key) -> str:
        """The file and line of a setting, or of the nearest one round it."""
        while key and key not in self.lines:
            key = key[:-1]
        return f"{self.path}, line {self.lines.get(key, 1)}"

    def settings(self, options: dict[str, Any]) -> Settings:
        """The file's settings, with the command line's `options` laid over them."""
        try:
            return Settings.model_validate(self.values | options)
        except ValidationError as invalid:
            problems = []
            for error in invalid.errors():
                place = f"--{error['loc'][0]}" if error["loc"][0] in options else self.where(error["loc"])
                problems.append(f"{place}: {_explain(error)}")
            raise AskSchemaError("\n".join(problems)) from None


def read_settings_file(path: Path) -> SettingsFile:
    if not path.is_file():
        return SettingsFile()
    if path.stat().st_size > MAX_BYTES:
        raise AskSchemaError(f"{path} is over {MAX_BYTES:,} bytes. Name many sources by a folder or a glob.")
    file, text = SettingsFile(path), read_text(path).replace("\N{NO-BREAK SPACE}", " ")
    try:
        for token in yaml.scan(text):
            if isinstance(token, yaml.AliasToken) and token.start_mark:  # a few nested ones can stand for gigabytes
                line = token.start_mark.line + 1
                raise AskSchemaError(f"{path}, line {line}: aliases are not read. Put a value with * in 'quotes'.")
        root = yaml.compose(text, yaml.SafeLoader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise AskSchemaError(
            f"{path}, line {line}: {error.problem}. Indent with spaces, and put a value with *, : or \\ in 'quotes'."
        ) from None
    except (yaml.YAMLError, RecursionError) as error:
        raise AskSchemaError(f"{path} is not YAML text: {str(error).splitlines()[0]}.") from None
    if root is not None and root.value != "":
        if not isinstance(root, yaml.MappingNode):
            raise AskSchemaError(f"{path}, line {root.start_mark.line + 1}: write settings as `name: value`.")
        file.values.update(_plain(root, (), file))
    return file


def _plain(node: yaml.Node, key: Key, file: SettingsFile) -> Any:
    """Scalars stay text, for each setting's type to read, so that YAML can't turn a name into a date or a boolean."""
    file.lines.setdefault(key, node.start_mark.line + 1)
    if len(key) > MAX_DEPTH:
        raise AskSchemaError(f"{file.where(key)}: no setting is nested this deeply. Check the indentation.")
    if isinstance(node, yaml.ScalarNode):
        return node.value
    if isinstance(node, yaml.SequenceNode):
        items = [item for item in node.value if not _is_blank(item)]
        return [_plain(item, (*key, index), file) for index, item in enumerate(items)]
    values = {}
    for name_node, value in node.value:
        name, line = str(name_node.value).lower().replace("-", "_"), name_node.start_mark.line + 1
        if (*key, name) in file.lines:
            first = file.lines[*key, name]
            raise AskSchemaError(f"{file.path}, line {line}: {name!r} is already set on line {first}. Keep one.")
        file.lines[*key, name] = line
        if not _is_blank(value):
            values[name] = _plain(value, (*key, name), file)
    return values


def _is_blank(node: yaml.Node) -> bool:
    return node.tag.endswith(":null")


def _explain(error: ErrorDetails) -> str:
    names = [part for part in error["loc"] if isinstance(part, str)]
    if error["type"] in ("extra_forbidden", "unexpected_keyword_argument"):
        return f"there is no setting {'.'.join(names)!r}. {nearest_name(names[-1], setting_names(*names[:-1]))}"
    if error["type"] == "value_error":
        return error["msg"].removeprefix("Value error, ").rstrip(".") + "."
    if error["type"] in ("model_type", "dataclass_type"):
        return f"{'.'.join(names)} is a section. Indent its settings below it: {', '.join(setting_names(*names))}."
    problem = error["msg"].removeprefix("Input ").replace("tuple", "list")
    return f"{'.'.join(names)} {problem}, not {error['input']!r}."


def setting_names(section: str | None = None) -> list[str]:
    model: Any = Settings.model_fields[section].annotation if section else Settings
    if issubclass(model, BaseModel):
        return list(model.model_fields)
    return [setting.name for setting in dataclasses.fields(model)]
