"""Reading a build's artifacts, and writing them as one page."""

import json
from collections.abc import Mapping
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from annotations.phrasebook import Phrasebook
from askschema.schema import Schema
from pipeline.evaluation.scoring import Evaluation
from pipeline.report import pictures, samples
from pipeline.synthesis.examples import read_examples
from schemaorg.crawl.summary import CrawlSummary
from schemaorg.inference.findings import Findings
from schemaorg.inference.profile import Profile

MAX_LISTED = 100  # misses, and rows of each table of what was left out


def render_report(folder: Path, crawl: CrawlSummary | None, times: Mapping[str, float]) -> str:
    """The report of the build in `folder`, which is outputs/DOMAIN. `times` has each stage's seconds."""
    findings, schema = Findings.read(folder / "inference.json"), Schema.read(folder / "schema.json")
    phrases = samples.of_schema(Phrasebook.read(folder / "annotations.txt"), schema)
    training = json.loads((folder / "parser/training.json").read_bytes())
    templates = Environment(
        loader=PackageLoader("pipeline.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"figure": "{:,}".format, "duration": _duration, "percent": _percent, "value": _value}
    templates.globals |= {"max_listed": MAX_LISTED, "box_height": pictures.BOX_HEIGHT}
    return templates.get_template("report.html").render(
        domain=folder.name,
        written=f"{datetime.now(UTC):%Y-%m-%d %H:%M} UTC",
        theme=files("askschema.server").joinpath("static/theme.css").read_text("utf-8"),
        crawl=crawl,
        ingest=json.loads((folder / "ingest.json").read_bytes()),
        findings=findings,
        hierarchy=pictures.hierarchy(findings.hierarchy),
        schema=schema,
        profile=Profile.read(folder / "profile.json"),
        wordings=samples.wordings(phrases),
        origins=samples.origins(phrases),
        families=samples.families(read_examples(folder / "synthesized.tsv")),
        training=training,
        curve=pictures.training_curve(training["curve"]),
        evaluation=Evaluation.read(folder / "evaluation.json"),
        times=times,
    )


def _duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes else f"{seconds:.1f} s"


def _percent(share: float, places: int = 0) -> str:
    """Only none is 0%, and only all is 100%."""
    step = 10.0**-places
    return f"{min(max(100 * share, step), 100 - step) if 0 < share < 1 else 100 * share:.{places}f}%"


def _value(value: str | float) -> str:
    return value if isinstance(value, str) else f"{value:.10g}"
