"""An answer in a terminal."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from pipeline.cli.terminal import one_line, print_table

if TYPE_CHECKING:
    from askschema.answers import Answer
    from askschema.explanation import Explanation


def print_answer(answer: "Answer", as_json: bool = False, explanation: "Explanation | None" = None) -> None:
    if as_json:
        data = answer.to_dict() | ({"explanation": asdict(explanation)} if explanation else {})
        print(json.dumps(data), flush=True)  # ASCII, so no control character of a site's gets through
        return
    for line in (answer.text, *answer.notes):
        print(one_line(line))
    if answer.display:
        _print_rows(answer, answer.rows, answer.display)
        if len(answer.rows) < answer.total:
            print(f"Rows {answer.offset + 1:,} to {answer.offset + len(answer.rows):,} of {answer.total:,}.")
    if answer.related:
        print("Near misses:")
        _print_rows(answer, answer.related, answer.related_display)
    if answer.understood and answer.status != "unsure":
        print(f"Understood as: {one_line(answer.understood)}")
    if answer.feed and answer.program.startswith("monitor("):
        print(f"`askschema serve` has the feed at /{answer.feed}, and `askschema watch` tells a webhook or a mailbox.")
    if answer.status == "needs_location":
        print("Give your place with --near, such as --near 'San Francisco' or --near 37.77,-122.42.")
    _print_list(
        "Other readings:" if answer.status == "unsure" else "This finds something:",
        [alternative.understood for alternative in answer.alternatives],
    )
    _print_list("You could ask:", list(answer.suggestions))
    if explanation:
        _print_explanation(explanation)


def _print_explanation(explanation: "Explanation") -> None:
    print("\nWhy:", one_line(explanation.verdict))
    print("Readings:")
    for reading in explanation.readings:
        print(f"  {reading.likelihood:4.0%} {one_line(reading.understood)}\n       {one_line(reading.program)}")
    _print_list("Words:", [f"“{each.subject}”: {each.why}" for each in explanation.words])
    if explanation.order:
        print("Order:", one_line(explanation.order))
    for row in explanation.rows:
        print(f"  {one_line(row.subject)}: {one_line(row.why)}")


def _print_rows(answer: "Answer", rows: Sequence[dict[str, Any]], display: Sequence[dict[str, str]]) -> None:
    cells = [[row.get(column.key, "") for column in answer.columns] for row in display]
    print_table([column.label for column in answer.columns], cells, [row.get("url") for row in rows])


def _print_list(heading: str, items: list[str]) -> None:
    if items:
        print(heading, *(f"  {one_line(item)}" for item in items), sep="\n")
