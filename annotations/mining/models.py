"""The language models behind a disk cache. A model is loaded only for what was never asked before."""

import hashlib
import json
import logging
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from platformdirs import user_cache_path

from annotations.pretrained import model_version
from annotations.settings import MiningSettings

if TYPE_CHECKING:
    from annotations.mining.causal_model import CausalModel
    from annotations.mining.masked_model import MaskedModel
    from annotations.mining.paraphrase_model import ParaphraseModel

# Raise it when a model's answer to the same request changes.
CACHE_VERSION = 1

log = logging.getLogger(__name__)


class Models:
    def __init__(self, settings: MiningSettings) -> None:
        self.settings = settings
        self._cache = Path(settings.cache or user_cache_path("askschema")) / f"mining-{CACHE_VERSION}.sqlite"

    @cached_property
    def _masked(self) -> "MaskedModel":
        from annotations.mining.masked_model import MaskedModel

        return MaskedModel(self.settings.masked_model)

    @cached_property
    def _causal(self) -> "CausalModel":
        from annotations.mining.causal_model import CausalModel

        return CausalModel(self.settings.causal_model)

    @cached_property
    def _paraphraser(self) -> "ParaphraseModel":
        from annotations.mining.paraphrase_model import ParaphraseModel

        return ParaphraseModel(self.settings.paraphrase_model)

    def fill(self, sentences: Sequence[str]) -> list[dict[str, float]]:
        return self._cached("masked_model", "fill", sentences, lambda new: self._masked.fill(new))

    def likeness(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        return self._cached("masked_model", "likeness", pairs, lambda new: self._masked.likeness(new))

    def log_probabilities(self, sentences: Sequence[str]) -> list[float]:
        return self._cached("causal_model", "score", sentences, lambda new: self._causal.log_probabilities(new))

    def bridges(self, gaps: Sequence[tuple[str, str]]) -> list[dict[str, float]]:
        return self._cached("causal_model", "bridge", gaps, lambda new: self._causal.bridges(new))

    def paraphrases(self, requests: Sequence[tuple[str, int]]) -> list[list[str]]:
        return self._cached("paraphrase_model", "paraphrase", requests, lambda new: self._paraphraser.paraphrases(new))

    def _cached(self, setting: str, job: str, requests: Sequence[Any], run: Callable[[Any], list[Any]]) -> list[Any]:
        if not requests:
            return []
        source = [model_version(getattr(self.settings, setting), f"mining.{setting}"), job]
        keys = [hashlib.sha256(json.dumps([source, request]).encode()).hexdigest() for request in requests]
        answers = dict(self._execute("SELECT * FROM answers WHERE key IN (SELECT value FROM json_each(?))", keys))
        if missing := {key: request for key, request in zip(keys, requests, strict=True) if key not in answers}:
            new = dict(zip(missing, map(json.dumps, run(list(missing.values()))), strict=True))
            self._execute("INSERT OR REPLACE INTO answers SELECT key, value FROM json_each(?)", new)
            answers |= new
        return [json.loads(answers[key]) for key in keys]

    def _execute(self, statement: str, argument: object) -> list[tuple[str, str]]:
        try:
            self._cache.parent.mkdir(parents=True, exist_ok=True)
            with closing(sqlite3.connect(self._cache, timeout=30)) as database, database:
                database.execute("PRAGMA synchronous = NORMAL")
                database.execute("CREATE TABLE IF NOT EXISTS answers (key TEXT PRIMARY KEY, answer TEXT)")
                return database.execute(statement, [json.dumps(argument)]).fetchall()
        except (OSError, sqlite3.Error) as error:  # a cache that can't be used only costs time
            log.debug("Mining without the cache %s: %s", self._cache, error)
            return []
