"""Find each of today's rows among the earlier ones, by their handles."""

import numpy as np
from numpy.typing import NDArray

from pipeline.history.handles import ABSENT

Integers = NDArray[np.int64]
NEW = -1


def earlier_positions(today: Integers, earlier: Integers, is_gone: NDArray[np.bool_]) -> Integers:
    """For each of today's rows, its position among the earlier ones, or NEW.

    Both have a line for each row and a column for each handle. Rows that had gone from the site are tried last.
    """
    found = np.full(len(today), NEW, np.int64)
    for candidates in (np.flatnonzero(~is_gone), np.flatnonzero(is_gone)):
        is_free = np.ones(len(candidates), np.bool_)
        for column in range(today.shape[1]):
            if not is_free.any() or (found != NEW).all():
                break
            telling = _numbered if column == 0 else _unshared
            ours, theirs = telling(today[:, column]), telling(earlier[candidates, column])
            ours[found != NEW], theirs[~is_free] = ABSENT, ABSENT
            shared, here, there = np.intersect1d(ours, theirs, return_indices=True)
            here, there = here[shared != ABSENT], there[shared != ABSENT]
            found[here], is_free[there] = candidates[there], False
    return found


def _unshared(handles: Integers) -> Integers:
    """The handles, without those that several rows have."""
    _, inverse, counts = np.unique(handles, return_inverse=True, return_counts=True)
    return np.where(counts[inverse] == 1, handles, ABSENT)


def _numbered(handles: Integers) -> Integers:
    """The handles, with 1 added to the second that is the same, 2 to the third, and so on."""
    order = np.argsort(handles, kind="stable")
    repeats = np.empty_like(handles)
    repeats[order] = np.arange(len(handles)) - np.searchsorted(handles[order], handles[order])
    return handles + repeats


def unused_ids(wanted: Integers, taken: Integers) -> Integers:
    """Ids for new rows. Each is the one wanted where that is free, so that a lost history gives the same ids again."""
    ids = np.concatenate([taken, wanted])
    while len(np.unique(ids)) < len(ids):
        ids = _numbered(ids)
    return ids[len(taken) :]
