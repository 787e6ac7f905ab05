"""Default builds, scored by what they answer.

DATA holds sets/SET/cases.jsonl, and the site as sets/SET/site.* or sites/SET.jsonl.gz. A case has a `question`,
perhaps `now` and `previous`, and some of the keys of CHECKS, all of which must hold. docs/accuracy.md names the sets.
"""

import argparse
import json
import math
import sys
from collections.abc import Callable, Iterable
from datetime import datetime
from pathlib import Path
from statistics import mean
from typing import Any

from askschema import Agent
from askschema.answers import Answer
from askschema.errors import AskSchemaError
from benchmarks.accuracy import build

SETS = ("cookbook outfitters town overnight-recipes overnight-restaurants overnight-calendar cambridge movies").split()
SURE = ("answered", "no_results")


def folded(values: Iterable[Any]) -> set[Any]:
    """Values as they are compared: lists opened, numbers to one decimal, and texts in any letter case."""
    found = set()
    for value in values:
        if isinstance(value, list | tuple):
            found |= folded(value)
        elif isinstance(value, int | float):
            found.add(round(value, 1))
        elif value is not None:
            found.add(str(value).casefold())
    return found


def shown(answer: Answer) -> list[str]:
    """The names of the rows, then of the near misses."""
    return [str(row.get("name")).casefold() for row in (*answer.rows, *answer.related)]


def columns(answer: Answer) -> list[set[Any]]:
    keys = {key for row in answer.rows for key in row}
    return [folded(row.get(key) for row in answer.rows) for key in keys]


def says(answer: Answer, texts: list[str]) -> bool:
    reply = answer.to_dict()
    seen = json.dumps([reply["text"], reply["notes"], reply["display"][:1]], ensure_ascii=False).casefold()
    return all(text.casefold() in seen for text in texts)


def leads_with(answer: Answer, names: list[str], count: int) -> bool:
    first = shown(answer)[:count]
    return len(first) == count and folded(names).issuperset(first)


# These need a sure answer.
EXACT_CHECKS: dict[str, Callable[[Answer, Any], bool]] = {
    "rows": lambda answer, names: set(shown(answer)[: len(answer.rows)]) == folded(names),
    "values": lambda answer, values: folded(values) in columns(answer),
    "any_of": lambda answer, tied: any(column and column <= folded(tied) for column in columns(answer)),
    "value": lambda answer, value: (
        isinstance(answer.value, int | float) and math.isclose(answer.value, value, rel_tol=1e-3)
    ),
}
CHECKS: dict[str, Callable[[Answer, Any], bool]] = EXACT_CHECKS | {
    "first": lambda answer, names: leads_with(answer, names, 1),
    "leading": lambda answer, names: leads_with(answer, names, min(len(names), 5)),
    "excludes": lambda answer, names: folded(names).isdisjoint(shown(answer)),
    "says": says,
    "avoids": lambda answer, texts: not any(text.casefold() in answer.text.casefold() for text in texts),
}


def graded(agent: Agent, case: dict[str, Any]) -> tuple[bool, bool]:
    """Whether the answer is right, and whether it is given as sure."""
    now = datetime.fromisoformat(case["now"]) if "now" in case else None
    try:
        answer = agent.ask(case["question"], limit=1000, now=now, previous=case.get("previous"))
    except AskSchemaError:
        return False, False
    status = "no_results" if case.get("rows") == [] else "answered"
    has_status = answer.status == status or EXACT_CHECKS.keys().isdisjoint(case)
    holds = all(check(answer, case[key]) for key, check in CHECKS.items() if key in case)
    return has_status and holds, answer.status in SURE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--outputs", type=Path, default=Path("outputs"))
    parser.add_argument("--sets", nargs="+", default=SETS)
    parser.add_argument("--misses", action="store_true")
    given = parser.parse_args()
    print("| set | cases | right | wrong and sure |\n| --- | --- | --- | --- |")
    for name in given.sets:
        folder = given.data / "sets" / name
        source = next(folder.glob("site.*"), given.data / "sites" / f"{name}.jsonl.gz")
        agent = build(name, source, given.outputs)
        cases = [json.loads(line) for line in (folder / "cases.jsonl").read_text("utf-8").splitlines()]
        grades = [graded(agent, case) for case in cases]
        for case, (is_right, _) in zip(cases, grades, strict=True):
            if given.misses and not is_right:
                print(f"{case['question']}\n  {agent.parse(case['question'])}", file=sys.stderr)
        right = mean(is_right for is_right, _ in grades)
        wrong = mean(is_sure and not is_right for is_right, is_sure in grades)
        print(f"| {name} | {len(cases)} | {right:.1%} | {wrong:.1%} |", flush=True)


if __name__ == "__main__":
    main()
