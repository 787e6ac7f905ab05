"""Reading a build's artifacts, and writing them as one page."""

from collections.abc import Mapping
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from askschema.answers.formats import cell_text
from askschema.records import Price
from askschema.schema import Field, Kind
from pipeline.report import pictures, samples
from pipeline.report.advice import advice_for
from pipeline.report.build import Build
from pipeline.report.junk import junk_properties
from pipeline.report.owner import Owner
from pipeline.synthesis.examples import read_examples
from schemaorg.crawl.summary import CrawlSummary

MAX_LISTED = 100  # misses, and rows of each table of what was left out


def render_report(
    folder: Path, crawl: CrawlSummary | None, times: Mapping[str, float], own_folder: Path | None = None
) -> str:
    """The report of the build in `folder`, which is outputs/DOMAIN.

    `times` has each stage's seconds, and `own_folder` is the owner's domain folder, if there is one.
    """
    build, owner = Build.read(folder, crawl), Owner(folder, own_folder)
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
        advice=advice_for(build, owner),
        owner=owner,
        why_rows_differ=build.why_rows_differ,
        junk=junk_properties(build.schema, build.profile),
        hierarchy=pictures.hierarchy(build.findings.hierarchy),
        wordings=samples.wordings(build.phrases),
        origins=samples.origins(build.phrases),
        families=samples.families(read_examples(folder / "synthesized.tsv")),
        curve=pictures.training_curve(build.training["curve"]),
        times=times,
        **vars(build),
    )


def _duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes else f"{seconds:.1f} s"


def _percent(share: float, places: int = 0) -> str:
    """Only none is 0%, and only all is 100%."""
    step = 10.0**-places
    return f"{min(max(100 * share, step), 100 - step) if 0 < share < 1 else 100 * share:.{places}f}%"


def _value(value: str | float, field: Field) -> str:
    """As an answer would show it: 54 mg, 15 minutes."""
    if isinstance(value, str):
        return "a drawing" if value.startswith("data:") and field.kind is Kind.IMAGE else value
    return cell_text(field, Price(value, field.unit) if field.kind is Kind.MONEY else value)
