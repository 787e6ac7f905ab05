"""The commands and files of one domain, as its owner would type and find them."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from askschema.english import listed


@dataclass(frozen=True)
class Owner:
    outputs: Path  # outputs/DOMAIN
    folder: Path | None = None  # the owner's own domain folder, if there is one

    def command(self, verb: str, *options: str) -> str:
        elsewhere = [] if self.outputs.parent.name == "outputs" else ["--outputs", str(self.outputs.parent)]
        return shlex.join(["askschema", verb, self.outputs.name, *options, *elsewhere])

    def how_to_make(self, *files: str) -> str:
        """A sentence for those of a domain's files that it lacks, with commands in backticks. Empty if it has all."""
        missing = [f"`{name}`" for name in files if not (self.folder and (self.folder / name).exists())]
        if not missing:
            return ""
        if self.folder:
            return f"Create {listed(missing)} in `{self.folder}`, as plain text."
        return f"This build has no {listed(missing, 'or')}: `{self.command('init')}` writes the domain's files."
