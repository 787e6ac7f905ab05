"""The annotation stage: every source of phrases, in order."""

from collections.abc import Iterable
from pathlib import Path

from annotations.claims import settle_claims
from annotations.derived import derived_phrases
from annotations.domain_phrases import read_domain_phrases
from annotations.heuristics import heuristic_phrases
from annotations.lexicon import lacking_phrases, lexicon_phrases, yield_to_lexicon
from annotations.phrasebook import Phrasebook
from annotations.phrases import Phrase
from annotations.settings import Level, MiningSettings
from askschema.schema import Schema
from schemaorg.inference.profile import Profile


def annotate(
    schema: Schema, profile: Profile, level: Level, mining: MiningSettings, folder: Path | None = None, seed: int = 0
) -> Phrasebook:
    phrases = heuristic_phrases(schema, profile, mining.spacy_model)
    written = lexicon_phrases(schema) if level == Level.FULL else []
    own = read_domain_phrases(folder if level == Level.FULL else None, schema)
    if level != Level.HEURISTIC:
        from annotations.mining.miner import mine

        covered = {phrase.subject for phrase in written}
        phrases += mine(schema, profile, settle_claims(phrases + written, schema), covered, mining, seed)

    def allowed(candidates: Iterable[Phrase]) -> list[Phrase]:
        return [phrase for phrase in candidates if phrase.key not in own.banned]

    phrases = settle_claims(allowed(own.apply(yield_to_lexicon(phrases, written) + written)), schema)
    phrases = settle_claims(phrases + allowed(derived_phrases(phrases, schema)), schema)
    return Phrasebook(phrases + (allowed(lacking_phrases(schema, phrases)) if level == Level.FULL else []))
