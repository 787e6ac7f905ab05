"""Content digests, and the record that each finished stage leaves in `outputs/DOMAIN/.state/`."""

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

STATE = ".state"
STRUCTURE_FILE = "structure.json"  # the part of the schema that a trained parser depends on
STAMP_VERSION = 2
ALWAYS_READ_BYTES = 1 << 18  # a smaller file is hashed each time; a larger one when its status changes


@dataclass(frozen=True)
class Stamp:
    stage: str
    fingerprint: str  # of the inputs, settings and code
    artifacts: dict[str, str]  # the digest of each
    seconds: float
    finished: float  # Unix time
    schema: str = ""  # the digest of STRUCTURE_FILE when the stage began
    version: int = STAMP_VERSION

    def write(self, folder: Path) -> None:
        write_atomically(stamp_path(folder, self.stage), json.dumps(asdict(self)))


def stamp_path(folder: Path, stage: str) -> Path:
    return folder / STATE / f"{stage}.json"


def read_stamp(path: Path) -> Stamp | None:
    try:
        stamp = Stamp(**json.loads(path.read_bytes()))
    except (OSError, ValueError, TypeError):
        return None
    return stamp if stamp.version == STAMP_VERSION else None


def stage_times(folder: Path) -> dict[str, float]:
    """The seconds that each stage of a domain took when it last ran, in the order in which they finished."""
    stamps = filter(None, map(read_stamp, (folder / STATE).glob("*.json")))
    return {stamp.stage: stamp.seconds for stamp in sorted(stamps, key=lambda stamp: stamp.finished)}


def write_atomically(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    partial.write_text(text, "utf-8")
    partial.replace(path)


def digest_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True, default=str).encode()).hexdigest()[:32]


def digest_path(path: Path, folder: Path) -> str:
    """The digest of a file's or a directory's content. Those of large files are kept under the outputs `folder`."""
    try:
        if path.is_dir():
            children = sorted(child for child in path.iterdir() if child.name != "__pycache__")
            return digest_of([(child.name, digest_path(child, folder)) for child in children])
        status = path.stat()
        if status.st_size < ALWAYS_READ_BYTES:
            return _hash_file(path)
        signature = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_ino} "
        cached = folder / STATE / "digests" / digest_of(str(path))
        with suppress(OSError):
            if (known := cached.read_text("utf-8")).startswith(signature):
                return known.removeprefix(signature)
        digest = _hash_file(path)
        write_atomically(cached, signature + digest)
    except OSError:  # the stage that reads it says what is wrong
        return "absent"
    return digest


def _hash_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]
