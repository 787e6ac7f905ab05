"""An agent's folder that was copied in part gives a clear error, never a traceback or another answer."""

import shutil

import pytest

from askschema import Agent, AskSchemaError

PROGRAMS = (
    'count(@Restaurant() filter _words =~ "pasta");',
    "sort(aggregateRating.ratingValue desc of @Restaurant());",
)
DAMAGE = {
    "missing": None,
    "empty": lambda data: b"",
    "cut early": lambda data: data[: len(data) // 3],
    "cut late": lambda data: data[: len(data) * 3 // 5],
    "blank at its end": lambda data: data[: len(data) * 3 // 5].ljust(len(data), b"\0"),
}


def answers(folder):
    agent = Agent.load(folder)
    try:
        return [agent.query(program).text for program in PROGRAMS]
    finally:
        agent.close()


@pytest.mark.parametrize("damage", DAMAGE)
def test_each_file_but_the_parsers(demo_outputs, tmp_path, damage):
    copy = shutil.copytree(demo_outputs / "demo" / "agent", tmp_path / "agent", ignore=shutil.ignore_patterns("parser"))
    expected = answers(copy)
    refused = set()
    for path in [path for path in copy.rglob("*") if path.is_file()]:
        whole = path.read_bytes()
        if damage == "blank at its end" and path.suffix in (".npy", ".onnx"):
            continue  # numbers stay numbers, so only a checksum could tell
        path.unlink()
        if DAMAGE[damage]:
            path.write_bytes(DAMAGE[damage](whole))
        try:
            assert answers(copy) == expected, path
        except AskSchemaError as error:
            assert "build" in str(error).lower()
            refused.add(path.name)
        path.unlink(missing_ok=True)
        path.write_bytes(whole)
    assert refused >= {"manifest.json", "schema.json"}
