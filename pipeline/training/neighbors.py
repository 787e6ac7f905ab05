"""Words that may stand in for those of the examples, by the encoder's own word embeddings."""

from collections.abc import Iterable

import torch

NEAREST, CLOSEST = 12, 0.42  # how many neighbours a word may have, and their least cosine


def word_neighbors(
    words: Iterable[str], strange: list[str], ids: dict[str, int], embeddings: torch.Tensor
) -> dict[str, list[str]]:
    """For each of the examples' `words`, the `strange` ones that are near it, and nearer to no other.

    A strange word that goes to its nearest known word can't be given that word's opposite meaning.
    """
    known = [word for word in words if word in ids]
    centred = torch.nn.functional.normalize(embeddings - embeddings.mean(0), dim=1)
    likeness = centred[[ids[word] for word in strange]] @ centred[[ids[word] for word in known]].T
    best, nearest = likeness.max(1)
    found: dict[str, list[str]] = {}
    for at in best.argsort(descending=True).tolist():
        if best[at] < CLOSEST:
            break
        own = found.setdefault(known[nearest[at]], [])
        if len(own) < NEAREST:
            own.append(strange[at])
    return found
