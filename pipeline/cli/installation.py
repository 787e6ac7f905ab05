"""A plain install answers, teaches and serves. The other commands need the `build` extra."""

import json
import re
import sys
from importlib.metadata import Distribution, distribution, distributions

from askschema.errors import AskSchemaError

_OF_THE_EXTRA = re.compile(r"""([\w.-]+).*extra == ["']build["']""")


def require_build_extra() -> None:
    """Raise before any work starts, with the command that installs what is missing."""
    package = distribution("askschema")
    names = (found[1] for line in package.requires or () if (found := _OF_THE_EXTRA.match(line)))
    if all(any(distributions(name=name)) for name in names):
        return
    raise AskSchemaError(
        "This install only answers, teaches and serves. For this command, add the build tools:\n"
        f"    {sys.executable} -m pip install {_with_extra(package)}\n"
        "On Linux without a GPU, first install PyTorch's CPU build, as the README shows. That saves several GB."
    )


def _with_extra(package: Distribution) -> str:
    """pip's arguments for the extra, from the folder, wheel or repository that the package came from."""
    origin = json.loads(package.read_text("direct_url.json") or "{}")
    if not origin:
        return '"/path/to/clone[build]"'
    url = origin["url"]
    if repository := origin.get("vcs_info"):
        url = url.replace("file:///", "file://localhost/")  # pip 23 refuses a repository's URL with no host
        url = f"{repository['vcs']}+{url}@{repository['commit_id']}"
    option = "--editable " if origin.get("dir_info", {}).get("editable") else ""
    return f'{option}"askschema[build] @ {url}"'
