"""What lessons, teaching by the answer and imported paraphrases do for accuracy. All on scratch copies of agents."""

import argparse
import shutil
import subprocess
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from random import Random
from statistics import mean, median
from tempfile import TemporaryDirectory

from askschema import Agent, AskSchemaError
from askschema.question_file import DECLINE, Example
from askschema.teaching.answer_check import shown_values
from askschema.teaching.by_answer import is_clear, programs_for
from askschema.thingtalk import ast, read_program
from askschema.thingtalk.scope import projection_of
from pipeline.evaluation import same_program
from pipeline.evaluation.questions import read_questions
from pipeline.evaluation.scoring import Score
from pipeline.paraphrases.intake import take_in
from pipeline.paraphrases.sheets import read_paraphrases
from pipeline.synthesis.examples import read_examples, write_examples
from schemaorg.inference.profile import Profile

ASKSCHEMA = Path(sys.executable).with_name("askschema")
DOMAINS = ("restaurants", "people", "hotels", "music")
NEAR = "San Francisco"
ANSWERS_GIVEN = 3  # the owner types at most this many of a result's names or values
MANY_LESSONS, REWORDINGS = 5000, 240
PARTS = ("lessons", "rewordings", "answers", "speed")
UNTAUGHT = shutil.ignore_patterns("lessons.*", "paraphrases.tsv")


def run(*arguments: object, check: bool = True) -> None:
    done = subprocess.run([ASKSCHEMA, *map(str, arguments)], capture_output=True, encoding="utf-8")
    if done.returncode and (check or not done.stdout):
        sys.exit(done.stderr)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def score(agent: Agent, questions: Sequence[Example]) -> Score:
    return Score.of(same_program(agent.parse(each.question), each.program) for each in questions)


def percent(result: Score) -> float:
    return 100 * result.right / max(result.total, 1)


def compare(what: str, pairs: Sequence[tuple[Score, Score]]) -> None:
    ours, baseline = (mean(map(percent, side)) for side in zip(*pairs, strict=True))
    row(what, f"{ours:.1f}%", f"{baseline:.1f}%", f"{ours - baseline:+.1f} points")


def taught_copy(agent: Path, lessons: Sequence[Example], scratch: Path) -> Agent:
    """Taught through the command. A gold program that the site's schema can't run is refused, and counts as wrong."""
    copy = scratch / "agent"
    shutil.copytree(agent, copy, ignore=UNTAUGHT)
    if lessons:
        write_examples(scratch / "taught.tsv", lessons)
        run("teach", copy, "--file", scratch / "taught.tsv", check=False)
    return Agent.load(copy)


def measure_lessons(agents: dict[str, Agent], questions: dict[str, list[Example]], scratch: Path) -> None:
    """Every second question is taught: first the odd ones, then, to another copy, the even ones."""
    taught_scores, other_scores = [], []
    for domain, agent in agents.items():
        for half in (0, 1):
            taught, others = questions[domain][half::2], questions[domain][1 - half :: 2]
            pupil = taught_copy(agent.folder, taught, scratch / f"{domain}-{half}")
            taught_scores.append((score(pupil, taught), score(agent, taught)))
            other_scores.append((score(pupil, others), score(agent, others)))
        compare(f"{domain}: taught questions", taught_scores[-2:])
        compare(f"{domain}: the others", other_scores[-2:])
    compare("Mean: taught questions", taught_scores)
    compare("Mean: the others", other_scores)


def rewordings(agent: Agent, folder: Path, file: Path) -> list[Example]:
    """A sample of a paraphrase file, with the site's values filled in. No template was written for these."""
    wordings = Random(1).sample(read_paraphrases(file), 3 * REWORDINGS)
    profile = Profile.read(folder / "profile.json")
    return take_in(wordings, agent.schema, profile, agent.parser.labels.fixed).kept[:REWORDINGS]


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
            if not same_program(agent.parse(question), gold) and (answers := gold_answer(agent, gold)):
                started = time.process_time()
                found = programs_for(agent, question, answers, NEAR)
                right = [same_program(each.query, gold) for each in found]
                unasked += right[:1] if found and is_clear(found) else []
                seconds.append(time.process_time() - started)
                offered.append(any(right))
                first.append(any(right[:1]))
                runners_up.append(any(same_program(each.query, gold) for each in agent.read(question).readings))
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
    lessons = [each for each in read_examples(synthesized) if not each.program.startswith(DECLINE)][:MANY_LESSONS]
    parses = [agent.parser.parse(each.question) for each in questions]
    started = time.process_time()
    parses = [agent.parser.parse(each.question) for each in questions]
    parsing = 1000 * (time.process_time() - started) / len(parses)
    for count, taught in ((len(each), each) for each in ([], questions[::2], lessons)):
        pupil = taught_copy(agent.folder, taught, scratch / f"{count} lessons")
        pupil.read(questions[0].question)
        started = time.process_time()
        for parse in parses:
            pupil.memory.recall(parse)
        added = 1000 * (time.process_time() - started) / len(parses)
        row(f"A parse with {count:,} lessons", f"{parsing + added:.2f} ms", f"{parsing:.2f} ms", f"{added:+.3f} ms")


def measure_paraphrases(outputs: Path, shared: Path, questions: dict[str, list[Example]], scratch: Path) -> None:
    """A copy of each build is brought up to date and scored, then given the paraphrases and trained again."""
    pairs, copy = [], scratch / "outputs"
    for domain, own in questions.items():
        shutil.copytree(outputs / domain, copy / domain, ignore=UNTAUGHT)
        run("build", domain, "--outputs", copy)
        before = score(Agent.load(copy / domain / "agent"), own)
        run("paraphrases", "import", domain, shared / "schema2qa" / f"{domain}-paraphrases.tsv.gz", "--outputs", copy)
        run("build", domain, "--outputs", copy)
        pairs.append((score(Agent.load(copy / domain / "agent"), own), before))
        compare(f"{domain}: with {len(read_examples(copy / domain / 'paraphrases.tsv')) - 1:,} paraphrases", pairs[-1:])
    compare("Mean: with paraphrases", pairs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("outputs", type=Path, nargs="?", default=Path("outputs"), help="A folder of built domains")
    parser.add_argument("--shared", type=Path, default=Path("../shared"))
    parser.add_argument("--domains", nargs="+", default=DOMAINS)
    parser.add_argument("--questions", help="Other files of questions, such as mine/{domain}.tsv")
    parser.add_argument("--only", nargs="*", choices=PARTS, default=PARTS)
    parser.add_argument("--paraphrases", action="store_true", help="Also train each domain again, with paraphrases")
    options = parser.parse_args()
    pattern = options.questions or str(options.shared / "schema2qa" / "{domain}.tsv")
    questions = {domain: read_questions(Path(pattern.format(domain=domain))) for domain in options.domains}
    row("what", "ours", "baseline", "change")
    row(*["---"] * 4)
    with TemporaryDirectory() as folder:
        scratch, first = Path(folder), options.domains[0]
        agents = {domain: taught_copy(options.outputs / domain / "agent", [], scratch / domain) for domain in questions}
        if "lessons" in options.only:
            measure_lessons(agents, questions, scratch)
        if "rewordings" in options.only:
            files = {domain: options.shared / "schema2qa" / f"{domain}-paraphrases.tsv.gz" for domain in agents}
            reworded = {name: rewordings(agents[name], options.outputs / name, file) for name, file in files.items()}
            row("The same, with paraphrases for questions", "", "", "")
            measure_lessons(agents, reworded, scratch / "reworded")
        if "answers" in options.only:
            measure_answers(agents, questions)
        if "speed" in options.only:
            measure_speed(agents[first], options.outputs / first / "synthesized.tsv", questions[first], scratch)
        if options.paraphrases:
            measure_paraphrases(options.outputs, options.shared, questions, scratch)


if __name__ == "__main__":
    main()
