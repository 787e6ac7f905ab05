"""Which of this project's files decide a stage's result, found by following its imports."""

import hashlib
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

ROOT = Path(__file__).parents[2]
PACKAGES = ("askschema", "schemaorg", "annotations", "pipeline")
_STAGES = "pipeline.tasks"

# Patterns, because parsing every module would double the time of a build that has nothing to do.
_FROM_IMPORT = re.compile(r"^ *from ([\w.]+) import (\([^)]*\)|.+)", re.MULTILINE)
_IMPORT = re.compile(r"^ *import ([\w.]+)", re.MULTILINE)
_RESOURCES = re.compile(r'\bfiles\("([\w.]+)"\)')  # importlib.resources


@cache
def code_digest(module: str) -> str:
    """The digest of a stage module's `code_files`."""
    digest = hashlib.sha256()
    for path in code_files(module):
        digest.update(path.relative_to(ROOT).as_posix().encode())
        digest.update(path.read_bytes())
    return digest.hexdigest()


def code_files(module: str) -> list[Path]:
    """A stage's module, all that it imports at any depth, and the data files beside those.

    The modules of other stages are passed over, as their work reaches this stage only through their artifacts.
    """
    found: set[Path] = set()
    waiting = [module]
    while waiting:
        path = _file_of(waiting.pop())
        if path and path not in found:
            found.add(path)
            waiting += [name for name in _imports(path) if not name.startswith(_STAGES)]
    folders = {path.parent for path in found}
    return sorted(found.union(*map(_data_files, folders)))


@cache
def _file_of(module: str) -> Path | None:
    """None for another project's module, and for a name that is not a module."""
    parts = module.split(".")
    if parts[0] not in PACKAGES:
        return None
    path = ROOT.joinpath(*parts)
    for file in (path.with_suffix(".py"), path / "__init__.py"):
        if file.is_file():
            return file
    return None


@cache
def _imports(path: Path) -> list[str]:
    """The names that a module imports, inside functions too. Some are of classes and functions."""
    source = path.read_text("utf-8")
    names = _IMPORT.findall(source) + _RESOURCES.findall(source)
    for package, members in _FROM_IMPORT.findall(source):
        names.append(package)
        names += [f"{package}.{member}" for member in re.findall(r"\w+", members)]
    return names


def _data_files(folder: Path) -> Iterator[Path]:
    """A package's files that are not Python, without those of its subpackages."""
    for path in folder.iterdir():
        if path.name.startswith((".", "__")) or path.suffix == ".py":
            continue
        if path.is_file():
            yield path
        elif not (path / "__init__.py").exists():
            yield from _data_files(path)
