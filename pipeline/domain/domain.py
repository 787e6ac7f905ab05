"""A domain, resolved from its name or folder, the command line and what its last build remembered."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from askschema.errors import AskSchemaError, nearest_name
from askschema.schema import Schema
from pipeline.domain.locations import (
    BUNDLED,
    SETTINGS_FILE,
    WORDING_FILES,
    domain_folder,
    domain_outputs,
    is_domain_folder,
)
from pipeline.domain.origin import Origin, check_owner
from pipeline.domain.settings import Settings
from pipeline.domain.settings_file import SettingsFile, read_settings_file


@dataclass(frozen=True)
class Domain:
    name: str
    folder: Path | None  # holds domain.yaml, phrases.txt, banned.txt and templates.txt, each optional
    outputs: Path  # outputs/NAME
    sources: tuple[str, ...]  # URLs, and absolute paths or globs
    settings: Settings
    file: SettingsFile

    def path(self, setting: str | None) -> Path | None:
        """A file that a setting names, relative to the domain's folder."""
        return (self.folder or Path()) / Path(setting).expanduser() if setting else None

    def model(self, setting: str) -> str:
        """A model's folder, where the setting names one beside the domain's files; else its name on a hub."""
        path = self.path(setting)
        return str(path) if path and path.is_dir() else setting

    @property
    def is_bundled(self) -> bool:
        return self.folder is not None and self.folder.parent == BUNDLED

    def wording_folder(self, schema: Schema | None) -> Path | None:
        """The folder, once its phrases and templates are checked. With a schema, their names are checked too.

        A bundled folder is set aside for a site that it doesn't fit, as that is no mistake of the user's.
        """
        if not self.folder or not any((self.folder / name).exists() for name in WORDING_FILES):
            return None
        from annotations.domain_phrases import check_phrases
        from pipeline.synthesis.own_templates import check_templates

        try:
            check_phrases(self.folder, schema)
            check_templates(self.folder, schema)
        except AskSchemaError:
            if self.is_bundled:
                return None
            raise
        return self.folder

    @property
    def origin(self) -> Origin:
        """What a later build must remember. A bundled folder and its sample are found again by the name."""
        sources = tuple(source for source in self.sources if not Path(source).is_relative_to(BUNDLED))
        return Origin(None if self.is_bundled else self.folder, sources)


def load_domain(
    domain: str,
    outputs: str | Path | None = None,
    sources: Sequence[str] = (),
    options: Mapping[str, Any] | None = None,
) -> Domain:
    """`options` are settings from the command line; None stands for one that was not given."""
    options = {name: value for name, value in (options or {}).items() if value is not None}
    destination = domain_outputs(domain, outputs)
    origin, folder = Origin.read(destination), domain_folder(domain)
    if folder and folder.parent != BUNDLED:
        check_owner(destination, folder)
    else:
        folder = origin.folder or folder
    file = read_settings_file(folder / SETTINGS_FILE) if folder else SettingsFile()
    settings = file.settings(options)

    listed = [locate_source(source, folder) for source in settings.sources] if folder else []
    is_sample = folder is not None and folder.parent == BUNDLED
    if sources:
        chosen = [locate_source(source, Path.cwd()) for source in sources]
    elif origin.sources and (is_sample or not listed):
        chosen = list(origin.sources)
    elif listed:
        _check_listed_sources(listed, file)
        chosen = listed
    else:
        raise _no_sources(destination.name, folder)

    resolved = Domain(destination.name, folder, destination, tuple(dict.fromkeys(chosen)), settings, file)
    for name in ("vocabulary", "evaluation"):
        if (path := resolved.path(getattr(settings, name))) and not path.is_file():
            place = f"--{name}" if name in options else file.where((name,))
            raise AskSchemaError(f"{place}: the file {path} does not exist. Correct the path.")
    return resolved


def _check_listed_sources(sources: list[str], file: SettingsFile) -> None:
    for index, source in enumerate(sources):
        is_glob = not set(source).isdisjoint("*?[")
        if not is_url(source) and not is_glob and not Path(source).exists():
            raise AskSchemaError(f"{file.where(('sources', index))}: {source} does not exist. Correct the path.")


def _no_sources(name: str, folder: Path | None) -> AskSchemaError:
    if folder:
        remedy = f"list them under `sources:` in {folder / SETTINGS_FILE}."
    else:
        bundled = [path.name for path in BUNDLED.iterdir() if is_domain_folder(path)]
        remedy = f"use a bundled domain. {nearest_name(name, bundled)}"
    return AskSchemaError(f"The domain {name!r} has no sources. Give --source URL_OR_FILE, or {remedy}")


def is_url(source: str) -> bool:
    return "://" in source


def locate_source(source: str, base: Path) -> str:
    """A URL as it is; a path or a glob made absolute."""
    source = source.strip()
    if not source:
        raise AskSchemaError("A source is empty. Give a URL, a file, a folder or a glob.")
    return source if is_url(source) else str((base / Path(source).expanduser()).resolve())
