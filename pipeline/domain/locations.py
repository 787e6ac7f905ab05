"""Where a domain's folder and outputs are. Light enough for `askschema ask` to import."""

import os
import re
from pathlib import Path

from askschema.errors import AskSchemaError, nearest_name
from pipeline.domain.origin import check_owner

BUNDLED = Path(__file__).parents[2] / "domain_templates"
SETTINGS_FILE = "domain.yaml"
WORDING_FILES = ("phrases.txt", "banned.txt", "templates.txt")
DOMAIN_FILES = (SETTINGS_FILE, *WORDING_FILES)
OUTPUTS_VARIABLE = "ASKSCHEMA_OUTPUTS"


def outputs_root(outputs: str | Path | None = None) -> Path:
    return Path(outputs or os.environ.get(OUTPUTS_VARIABLE) or "outputs").expanduser().resolve()


def is_domain_folder(path: Path) -> bool:
    return any((path / name).is_file() for name in DOMAIN_FILES)


def names_a_path(domain: str) -> bool:
    return "/" in domain or os.sep in domain or domain in (".", "..")


def domain_name(domain: str) -> str:
    """The name of the outputs folder of DOMAIN, which is a name, a folder, or the domain.yaml in one."""
    if "://" in domain:
        raise AskSchemaError(f"{domain} is a URL, not a domain. Use `askschema build NAME --source {domain}`.")
    if names_a_path(domain) or domain == SETTINGS_FILE:
        path = Path(domain).expanduser().resolve()
        return (path.parent if path.name == SETTINGS_FILE else path).name
    if not re.fullmatch(r"\w[\w .-]{0,99}", domain):
        raise AskSchemaError(f"{domain!r} can't name a domain. Use up to 100 letters, digits, dots and dashes.")
    return domain


def domain_folder(domain: str) -> Path | None:
    """The user's folder or the bundled one. A new name has none."""
    path = Path(domain).expanduser()
    if path.name == SETTINGS_FILE and path.is_file():
        return path.resolve().parent
    if is_domain_folder(path) or (names_a_path(domain) and path.is_dir()):
        return path.resolve()
    if names_a_path(domain):
        raise AskSchemaError(
            f"{domain} is not a domain folder. `askschema init` writes one; "
            "to build from a file, use `askschema build NAME --source FILE`."
        )
    return BUNDLED / domain if is_domain_folder(BUNDLED / domain) else None


def domain_outputs(domain: str, outputs: str | Path | None = None) -> Path:
    return outputs_root(outputs) / domain_name(domain)


def agent_folder(domain: str, outputs: str | Path | None = None) -> Path:
    """The built agent of DOMAIN. The path of an agent folder, or of a domain's outputs, stands for itself."""
    path, built = Path(domain).expanduser(), domain_outputs(domain, outputs) / "agent"
    if is_domain_folder(path) and path.resolve().parent != BUNDLED:
        check_owner(built.parent, path.resolve())
    given = [path, path / "agent"]
    for folder in [*given, built] if names_a_path(domain) else [built, *given]:
        if (folder / "manifest.json").is_file():
            return folder
    others = [manifest.parents[1].name for manifest in outputs_root(outputs).glob("*/agent/manifest.json")]
    hint = f" {nearest_name(domain_name(domain), others)}" if others else ""
    raise AskSchemaError(f"There is no agent in {built}. Build it with `askschema build {domain}`.{hint}")
