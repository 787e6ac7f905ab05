"""What lessons do for taught questions and for the others, how well teaching by the answer works, and their cost.

It teaches scratch copies of built agents.
"""

import argparse
import shutil
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory

from askschema import Agent, AskSchemaError
from askschema.question_file import Example
from askschema.teaching.answer_check import shown_values
from askschema.teaching.by_answer import is_clear, programs_for
from askschema.teaching.teacher import add_lessons, checked_lesson
from askschema.thingtalk import ast, read_program
from askschema.thingtalk.scope import projection_of
from pipeline.evaluation import same_program
from pipeline.evaluation.questions import read_questions
from pipeline.evaluation.scoring import Score
from pipeline.synthesis.examples import read_examples

DOMAINS = ("restaurants", "people", "hotels", "music")
NEAR = "San Francisco"
ANSWERS_GIVEN = 3  # the owner types at most this many of a result's names or values
MANY_LESSONS = 5000
PARTS = ("lessons", "answers", "speed")


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def is_right(query: str | ast.Query, gold: str) -> bool:
    return same_program(query, gold, loose_bounds=True)


def score(agent: Agent, questions: Sequence[Example]) -> Score:
    return Score.of(is_right(agent.parse(each.question), each.program) for each in questions)


def percent(result: Score) -> float:
    return 100 * result.right / max(result.total, 1)


def compare(what: str, pairs: Sequence[tuple[Score, Score]]) -> None:
    ours, baseline = (mean(map(percent, side)) for side in zip(*pairs, strict=True))
    row(what, f"{ours:.1f}%", f"{baseline:.1f}%", f"{ours - baseline:+.1f} points")


def taught_copy(agent: Path, lessons: Sequence[Example], scratch: Path) -> Agent:
    """A gold program that the site's schema can't run is refused, and so counts as wrong."""
    pupil = Agent.load(shutil.copytree(agent, scratch / "agent", ignore=shutil.ignore_patterns("lessons.*")))
    checked = []
    for lesson in lessons:
        with suppress(AskSchemaError):
            checked.append(checked_lesson(lesson, pupil.schema))
    add_lessons(pupil.lessons, checked)
    return pupil


def measure_lessons(agents: dict[str, Agent], questions: dict[str, list[Example]], scratch: Path) -> None:
    """Every second question is taught: first the odd ones, then, to another copy, the even ones."""
    taught_scores, other_scores, harmed = [], [], []
    for domain, agent in agents.items():
        for half in (0, 1):
            taught, others = questions[domain][half::2], questions[domain][1 - half :: 2]
            pupil = taught_copy(agent.folder, taught, scratch / f"{domain}-{half}")
            taught_scores.append((score(pupil, taught), score(agent, taught)))
            other_scores.append((score(pupil, others), score(agent, others)))
            were_right = (each for each in others if is_right(agent.parse(each.question), each.program))
            harmed += [not is_right(pupil.parse(each.question), each.program) for each in were_right]
    compare("Taught questions", taught_scores)
    compare("The others", other_scores)
    row("Others that were right, and are no longer", f"{sum(harmed)} of {len(harmed):,}", "", "")


def gold_answer(agent: Agent, program: str) -> list[str]:
    """What an owner who knows the right result would type. Nothing if it is empty."""
    try:
        query = read_program(program)
        answer = agent.query(program, near=NEAR)
    except AskSchemaError:
        return []
    if answer.status != "answered" or isinstance(query, ast.Aggregate):
        return (
            [str(round(answer.value, 2) if isinstance(answer.value, float) else answer.value)] if answer.value else []
        )
    page = agent.store.search(near=NEAR).page(query, projection_of(query), 0, 100)
    return list(dict.fromkeys(text for texts in shown_values(agent.store, query, page) for text in texts))[
        :ANSWERS_GIVEN
    ]


def measure_answers(agents: dict[str, Agent], questions: dict[str, list[Example]]) -> None:
    """The baseline is the parser's own runners-up, which need no answer."""
    offered, first, unasked, runners_up, seconds = [], [], [], [], []
    for domain, agent in agents.items():
        for _, question, gold in questions[domain]:
            if not is_right(agent.parse(question), gold) and (answers := gold_answer(agent, gold)):
                started = time.process_time()
                found = programs_for(agent, question, answers, NEAR)
                right = [is_right(each.query, gold) for each in found]
                unasked += right[:1] if found and is_clear(found) else []
                seconds.append(time.process_time() - started)
                offered.append(any(right))
                first.append(any(right[:1]))
                runners_up.append(any(is_right(each.query, gold) for each in agent.read(question).readings))
    compare(f"By the answer, {len(offered)} misses: gold is offered", [(Score.of(offered), Score.of(runners_up))])
    row("By the answer: gold comes first", Score.of(first), "", "")
    row("By the answer: gold, of those taught without asking", Score.of(unasked), "", "")
    row(
        "By the answer: CPU seconds, median and most",
        f"{median(seconds or [0]):.1f}, {max(seconds, default=0):.1f}",
        "",
        "",
    )


def measure_speed(agent: Agent, synthesized: Path, questions: Sequence[Example], scratch: Path) -> None:
    """The many lessons are the agent's own training questions, which are worded as the real ones are."""

    def milliseconds(pupil: Agent) -> float:
        pupil.read(questions[0].question)
        started = time.process_time()
        for each in questions:
            pupil.read(each.question)
        return 1000 * (time.process_time() - started) / len(questions)

    for number, lessons in enumerate((questions[::2], read_examples(synthesized)[:MANY_LESSONS])):
        pupil = taught_copy(agent.folder, lessons, scratch / f"timed-{number}")
        taught, untaught = (min(milliseconds(each) for _ in range(3)) for each in (pupil, agent))
        what = f"CPU time to read a question, with {len(pupil.lessons.refresh()):,} lessons"
        row(what, f"{taught:.2f} ms", f"{untaught:.2f} ms", f"{taught - untaught:+.2f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", type=Path, help="a folder with DOMAIN.tsv, of questions and gold programs")
    parser.add_argument("--outputs", type=Path, default=Path("outputs"), help="a folder of built domains")
    parser.add_argument("--domains", nargs="+", default=DOMAINS)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    options = parser.parse_args()
    questions = {domain: read_questions(options.questions / f"{domain}.tsv") for domain in options.domains}
    row("what", "ours", "baseline", "change")
    row(*["---"] * 4)
    with TemporaryDirectory() as folder:
        scratch, first = Path(folder), options.domains[0]
        agents = {domain: taught_copy(options.outputs / domain / "agent", [], scratch / domain) for domain in questions}
        if "lessons" in options.only:
            measure_lessons(agents, questions, scratch)
        if "answers" in options.only:
            measure_answers(agents, questions)
        if "speed" in options.only:
            measure_speed(agents[first], options.outputs / first / "synthesized.tsv", questions[first], scratch)


if __name__ == "__main__":
    main()
