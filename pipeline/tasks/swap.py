"""Putting a finished file or folder in the place of the old one, in one step."""

import ctypes
import os
import sys
from pathlib import Path

_AT_FDCWD = -100
_EXCHANGE = 2  # RENAME_EXCHANGE on Linux, RENAME_SWAP on macOS


def swap_in(new: Path, destination: Path) -> None:
    """Move `new` to `destination`. An old folder ends up beside `new`, for the caller to delete."""
    are_both_files = not new.is_dir() and not destination.is_dir()
    if are_both_files or not destination.exists():
        new.replace(destination)
    elif not _exchange(os.fsencode(new), os.fsencode(destination)):
        destination.rename(new.with_name(f"{new.name}.old"))  # this file system needs two steps
        new.rename(destination)


def _exchange(first: bytes, second: bytes) -> bool:
    """Swap two paths in one step. False where the system can't."""
    if sys.platform == "win32":
        return False
    libc = ctypes.CDLL(None)
    if hasattr(libc, "renameat2"):
        return libc.renameat2(_AT_FDCWD, first, _AT_FDCWD, second, _EXCHANGE) == 0
    return hasattr(libc, "renamex_np") and libc.renamex_np(first, second, _EXCHANGE) == 0
