"""The stages that package the agent and score it."""

import json
import shutil
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from askschema.errors import AskSchemaError
from askschema.parser.labels import Turn
from askschema.question_file import Example
from pipeline.evaluation.questions import read_questions
from pipeline.evaluation.scoring import evaluate
from pipeline.synthesis.examples import COMMON_NAMES, read_examples, split_turn
from pipeline.tasks.base import Stage
from pipeline.tasks.learn import Synthesize, Train
from pipeline.tasks.schema import SchemaStage, Store
from pipeline.tasks.search import IndexSearch
from pipeline.tasks.stamps import read_stamp, stamp_path

SYNTHETIC_QUESTIONS = 300


class Agent(SchemaStage):
    """Gather all that answering needs into one folder."""

    artifacts = ("agent",)

    def requires(self) -> list[Stage]:
        return [self.clone(Store), self.clone(IndexSearch), self.clone(Train)]

    def inputs(self) -> Iterable[Path]:
        return [*(self.folder / name for name in ("schema.json", "profile.json")), *super().inputs()]

    def settings(self) -> object:
        return [self.spec.name, self.spec.settings.origins]

    def build(self, scratch: Path) -> None:
        from askschema.manifest import FORMAT

        agent, build_id = scratch / "agent", self.fingerprint()
        agent.mkdir()
        shutil.copyfile(self.folder / "schema.json", agent / "schema.json")
        for part in ("store", "search", "parser"):
            shutil.copytree(self.folder / part, agent / part)
        self._renew_site_values(agent / "parser")
        stamps = (read_stamp(stamp_path(self.folder, stage.name)) for stage in self.requires())
        schemas = {stamp and stamp.schema for stamp in stamps} | {self.structure_digest()}
        if build_id != self.fingerprint() or len(schemas) > 1 or not self.clone(IndexSearch).complete():
            raise AskSchemaError(f"Another build changed {self.spec.name} while this one ran. Build it again.")
        manifest = {"format": FORMAT, "domain": self.spec.name, "build": build_id[:16]}
        manifest |= {"origins": self.spec.settings.origins, "suggestions": self._suggestions(agent, manifest)}
        (agent / "manifest.json").write_text(json.dumps(manifest, indent=1), "utf-8")
        if (self.folder / "lessons.tsv").exists():
            self._add_lessons(agent)

    def _renew_site_values(self, parser: Path) -> None:
        """The parser may have been trained on earlier data."""
        from askschema.parser.labels import Labels
        from pipeline.training.site_values import site_values

        marked, names = Labels.read(parser / "labels.json").marks, json.loads((self.folder / COMMON_NAMES).read_bytes())
        site_values(marked, self.profile(), names).write(parser / "values.json")

    def _suggestions(self, folder: Path, manifest: dict[str, object]) -> list[str]:
        """They are tried on the agent itself, which has none yet."""
        import askschema
        from pipeline.suggestions.suggest import suggestions

        (folder / "manifest.json").write_text(json.dumps(manifest | {"suggestions": []}), "utf-8")
        with closing(askschema.Agent.load(folder)) as agent:
            return suggestions(agent, self.profile())

    def _add_lessons(self, agent: Path) -> None:
        from askschema.teaching.lesson_book import LESSONS, LessonBook

        for lesson in LessonBook(agent, self.folder / LESSONS).refresh():
            if lesson.problem:
                self.say(f"Lesson {lesson.id!r} of {LESSONS} is kept, but not in force: {lesson.problem}")


class Evaluate(Stage):
    """Score the agent on the domain's file of real questions, or else on fresh synthetic ones."""

    artifacts = ("evaluation.json",)

    def requires(self) -> list[Stage]:
        return [self.clone(Agent)]

    def inputs(self) -> Iterable[Path]:
        return [*super().inputs(), self.file or self.folder / "synthesized.tsv"]

    def build(self, scratch: Path) -> None:
        import askschema

        agent = askschema.Agent.load(self.folder / "agent")
        evaluation = evaluate(agent, self.questions(), self.file.name if self.file else None)
        evaluation.write(scratch / "evaluation.json")
        self.say(evaluation.headline())

    @property
    def file(self) -> Path | None:
        return self.spec.path(self.spec.settings.evaluation)

    def questions(self) -> list[Example]:
        if self.file:
            return read_questions(self.file)
        trained = {example.question for example in read_examples(self.folder / "synthesized.tsv")}
        fresh = self.clone(Synthesize).sample(SYNTHETIC_QUESTIONS, self.spec.settings.seed + 1)
        return [new for new in fresh if new.question not in trained and split_turn(new.program)[0] is Turn.FRESH]
