"""What every stage shares: its parameters, its fingerprint, its lock and its atomic outputs."""

import json
import shutil
import sys
import time
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any

import luigi
from filelock import FileLock

from askschema.errors import AskSchemaError
from pipeline.domain.domain import Domain, load_domain
from pipeline.evaluation.questions import read_questions
from pipeline.tasks.code import code_digest
from pipeline.tasks.luigi_defaults import apply_defaults
from pipeline.tasks.stamps import STATE, STRUCTURE_FILE, Stamp, digest_of, digest_path, read_stamp, stamp_path
from pipeline.tasks.swap import swap_in
from pipeline.tuning import tune_process

apply_defaults()
tune_process()


class SourcesParameter(luigi.ListParameter):
    """One source, or a JSON list of them."""

    def parse(self, x: str) -> Any:
        return tuple(json.loads(x)) if x.startswith(('["', "[]")) else (x,)


class DomainTask(luigi.Task):
    """A task about one domain. `self.clone(OtherTask)` passes the parameters on."""

    domain: Any = luigi.Parameter(description="A bundled domain, the path of a domain folder, or a new name")
    source: Any = SourcesParameter(default=(), description="A URL, file, folder or glob, or a JSON list of them")
    outputs: Any = luigi.Parameter(default="", description="The outputs folder")
    wording: Any = luigi.Parameter(default="", description="heuristic, mined or full")
    examples: Any = luigi.OptionalIntParameter(default=None, description="How many questions to synthesize")
    seed: Any = luigi.OptionalIntParameter(default=None)
    evaluation: Any = luigi.Parameter(default="", description="A file of questions and programs to score on")
    refresh: Any = luigi.BoolParameter(description="Fetch the site again")
    retrain: Any = luigi.BoolParameter(description="Annotate, synthesize and train again")
    requested_at: Any = luigi.FloatParameter(
        default=time.time(), significant=False, visibility=luigi.parameter.ParameterVisibility.HIDDEN
    )

    @cached_property
    def spec(self) -> Domain:
        """The domain, with this task's parameters laid over its settings."""
        given = {"wording": self.wording or None, "examples": self.examples, "seed": self.seed}
        given["evaluation"] = str(Path(self.evaluation).resolve()) if self.evaluation else None
        return load_domain(self.domain, self.outputs or None, self.source, given)

    @property
    def folder(self) -> Path:
        """`outputs/DOMAIN`"""
        return self.spec.outputs

    def say(self, message: str) -> None:
        print(f"[{self.spec.name}] {message}", file=sys.stderr, flush=True)

    def on_failure(self, exception: BaseException) -> str:
        return str(exception) if isinstance(exception, AskSchemaError) else super().on_failure(exception)


class Stage(DomainTask):
    """A subclass names its `artifacts`, and writes `requires` and `build`.

    It runs again when the content of its `inputs`, its `settings` or its code has changed, and not otherwise.
    """

    artifacts: tuple[str, ...] = ()  # files and folders, by their path under outputs/DOMAIN
    reruns_for_new_code = True  # its code is its module and all that this imports

    @property
    def name(self) -> str:
        """Names the stamp and the lock. A stage with parameters of its own, such as a shard, adds them."""
        return self.task_family

    def inputs(self) -> Iterable[Path]:
        """The files and folders whose content decides the result: by default, the required stages' artifacts."""
        return [self.folder / artifact for stage in self.deps() for artifact in stage.artifacts]

    def settings(self) -> object:
        """The settings that decide the result, as JSON data or anything with a stable `str`."""
        return None

    def forced(self) -> bool:
        """Whether this request wants the stage run once more, though nothing has changed."""
        return False

    def check(self) -> None:
        """Raise for a mistake in the domain's folder. Called before `build`."""
        if not self.spec.is_bundled:
            self.spec.wording_folder(None)
        if file := self.spec.path(self.spec.settings.evaluation):
            read_questions(file)

    def build(self, scratch: Path) -> None:
        """Write each artifact under `scratch`. The last good ones are still in `self.folder`."""
        raise NotImplementedError

    def output(self) -> list[luigi.LocalTarget]:
        return [luigi.LocalTarget(self.folder / artifact) for artifact in self.artifacts]

    def complete(self) -> bool:
        return all(stage.is_current() for stage in self.with_prerequisites().values())

    def with_prerequisites(self) -> dict[str, "Stage"]:
        """This stage and all those before it, each once, earliest first."""
        stages: dict[str, Stage] = {}
        for stage in self.deps():
            stages |= stage.with_prerequisites()
        return stages | {self.task_id: self}

    def fingerprint(self) -> str:
        digests = [digest_path(path, self.folder) for path in self.inputs()]
        if self.reruns_for_new_code:
            digests.append(code_digest(type(self).__module__))
        return digest_of([self.settings(), digests])

    def structure_digest(self) -> str:
        return digest_path(self.folder / STRUCTURE_FILE, self.folder)

    def is_current(self) -> bool:
        stamp = read_stamp(stamp_path(self.folder, self.name))
        if stamp is None:
            return False
        if self.forced() and stamp.finished < self.requested_at:
            return False
        return stamp.fingerprint == self.fingerprint() and stamp.artifacts == self._artifact_digests()

    def run(self) -> None:
        try:
            (self.folder / STATE).mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / STATE / f"{self.name}.lock"):
                if not self.is_current():  # the stages before it may have made the same artifacts again
                    self._run_locked()
        except OSError as error:
            raise AskSchemaError(f"{self.name} stopped: {error}. Fix that, and build again.") from error

    def _run_locked(self) -> None:
        self.check()
        self.say(f"{self.name} ...")
        started, fingerprint = time.perf_counter(), self.fingerprint()
        schema = self.structure_digest()
        scratch = self.folder / STATE / f"{self.name}.scratch"
        shutil.rmtree(scratch, ignore_errors=True)  # what a killed run left
        scratch.mkdir()
        try:
            self.build(scratch)
            if missing := [artifact for artifact in self.artifacts if not (scratch / artifact).exists()]:
                raise RuntimeError(f"{self.name} did not write {', '.join(missing)}")
            for artifact in self.artifacts:
                (self.folder / artifact).parent.mkdir(parents=True, exist_ok=True)
                swap_in(scratch / artifact, self.folder / artifact)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
        digests, seconds = self._artifact_digests(), time.perf_counter() - started
        Stamp(self.name, fingerprint, digests, seconds, time.time(), schema).write(self.folder)
        self.say(f"{self.name} took {seconds:.1f} s: {', '.join(self.artifacts)}")

    def _artifact_digests(self) -> dict[str, str]:
        return {artifact: digest_path(self.folder / artifact, self.folder) for artifact in self.artifacts}
