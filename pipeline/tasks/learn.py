"""The stages that teach a parser the domain: phrases, then questions, then weights."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from annotations.settings import Level
from askschema.question_file import Example
from pipeline.synthesis.examples import COMMON_NAMES, read_examples, write_examples
from pipeline.tasks.base import Stage
from pipeline.tasks.schema import SchemaStage
from pipeline.tasks.stamps import STRUCTURE_FILE
from pipeline.training.settings import DEFAULT_EXAMPLES, TrainingSettings

TAUGHT_FILES = ("lessons.tsv", "paraphrases.tsv")


class LearningStage(SchemaStage):
    """Depends on the schema and on which sources were named, but not on their data: new rows need no training."""

    reads: tuple[str, ...] = ()  # in outputs/DOMAIN, besides the schema
    own_files: tuple[str, ...] = ()  # in the domain's folder

    def inputs(self) -> Iterable[Path]:
        folder = self.spec.folder if self.spec.settings.wording is Level.FULL else None
        own = [folder / name for name in self.own_files] if folder else []
        return [self.folder / name for name in (STRUCTURE_FILE, *self.reads)] + own

    def settings(self) -> object:
        return [sorted(self.spec.sources), self.spec.settings.seed]

    def forced(self) -> bool:
        return bool(self.retrain)

    @property
    def own_folder(self) -> Path | None:
        """The domain's folder, at the one level of wording that uses it."""
        return self.spec.wording_folder(self.schema()) if self.spec.settings.wording is Level.FULL else None


class Annotate(LearningStage):
    """Find the phrases for each table and property."""

    artifacts = ("annotations.txt",)
    own_files = ("phrases.txt", "banned.txt")

    def settings(self) -> object:
        settings = self.spec.settings
        return [super().settings(), settings.wording, settings.wording is not Level.HEURISTIC and settings.mining]

    def build(self, scratch: Path) -> None:
        from pipeline.training.round_trip import annotate_with_paraphrases as annotate

        given = self.spec.settings
        folders: dict[str, Any] = {
            name: self.spec.model(value) for name, value in asdict(given.mining).items() if type(value) is str
        }
        mining = replace(given.mining, **folders)
        phrasebook = annotate(self.schema(), self.profile(), given.wording, mining, self.own_folder, given.seed)
        phrasebook.write(scratch / "annotations.txt")


class Synthesize(LearningStage):
    """Fill the templates with the phrases and the site's values."""

    artifacts = ("synthesized.tsv", COMMON_NAMES)
    reads = ("annotations.txt",)
    own_files = ("templates.txt",)

    def requires(self) -> list[Stage]:
        return [self.clone(Annotate)]

    def settings(self) -> object:
        return [super().settings(), self.count]

    @property
    def count(self) -> int:
        return self.spec.settings.examples or DEFAULT_EXAMPLES

    def build(self, scratch: Path) -> None:
        from pipeline.synthesis.invented import common_names

        write_examples(scratch / "synthesized.tsv", self.sample(self.count, self.spec.settings.seed))
        (scratch / COMMON_NAMES).write_text(json.dumps(common_names()), "utf-8")

    def sample(self, count: int, seed: int) -> Iterator[Example]:
        from annotations.phrasebook import Phrasebook
        from pipeline.synthesis.synthesize import synthesize

        phrasebook = Phrasebook.read(self.folder / "annotations.txt")
        return synthesize(self.schema(), self.profile(), phrasebook, self.own_folder, count, seed)


class Train(LearningStage):
    """Train the parser on the synthesized questions and on what the owner has taught."""

    artifacts = ("parser",)
    reads = ("synthesized.tsv", COMMON_NAMES, *TAUGHT_FILES)
    resources = {"gpu": 1}  # noqa: RUF012

    def requires(self) -> list[Stage]:
        return [self.clone(Synthesize)]

    def settings(self) -> object:
        return [super().settings(), self.spec.settings.models.encoder]

    def build(self, scratch: Path) -> None:
        from pipeline.training.taught import taught_examples
        from pipeline.training.train import train

        schema, given = self.schema(), self.spec.settings
        examples = [*read_examples(self.folder / "synthesized.tsv"), *taught_examples(self.folder, schema)]
        settings = TrainingSettings(self.spec.model(given.models.encoder or TrainingSettings.encoder), given.seed)
        (scratch / "parser").mkdir()
        names = json.loads((self.folder / COMMON_NAMES).read_bytes())
        train(examples, schema, self.profile(), names, scratch / "parser", settings)
