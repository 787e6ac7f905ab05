"""Annotation with its paraphrase step, which needs a parser to judge each paraphrase."""

from pathlib import Path
from tempfile import TemporaryDirectory

from annotations.annotate import annotate
from annotations.claims import settle_claims
from annotations.derived import derived_phrases
from annotations.domain_phrases import read_domain_phrases
from annotations.phrasebook import Phrasebook
from annotations.settings import Level, MiningSettings
from askschema.schema import Schema
from pipeline.training.settings import TrainingSettings
from schemaorg.inference.profile import Profile

# The judge reads only short questions with one condition, so it needs little training.
JUDGE_EXAMPLES = 6000


def annotate_with_paraphrases(
    schema: Schema, profile: Profile, level: Level, mining: MiningSettings, folder: Path | None = None, seed: int = 0
) -> Phrasebook:
    """What `annotate` gives, and where the settings ask for it, the phrases of the paraphrases that survive."""
    book = annotate(schema, profile, level, mining, folder, seed)
    if level == Level.HEURISTIC or not mining.paraphrase:
        return book

    from annotations.mining.paraphrases import paraphrased_phrases
    from askschema.parser.parser import Parser
    from pipeline.synthesis.invented import common_names
    from pipeline.synthesis.synthesize import synthesize
    from pipeline.training.train import train

    with TemporaryDirectory(prefix="askschema-judge-") as scratch:
        examples = list(synthesize(schema, profile, book, None, JUDGE_EXAMPLES, seed))
        train(examples, schema, profile, common_names(), Path(scratch), TrainingSettings(seed=seed))
        judge = Parser(Path(scratch), schema)
        found = paraphrased_phrases(
            schema, profile, book, lambda question: repr(judge.parse(question).readings[0].query), mining, seed
        )
    own = read_domain_phrases(folder if level == Level.FULL else None, schema)
    found = [phrase for phrase in found if phrase.key not in own.banned]  # so that nothing is derived from them
    found = [phrase for phrase in own.apply(found + derived_phrases(found, schema)) if phrase.key not in own.banned]
    return Phrasebook(settle_claims([*book, *found], schema))
