"""A real `askschema serve`, and agents with made-up rows for it to serve."""

import json
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

import httpx

from askschema.records import Record
from askschema.schema import Field, Kind, Schema
from askschema.store import write_store
from pipeline.history.history_file import History
from pipeline.history.recorder import Recorder

COMMAND = str(Path(sys.executable).with_name("askschema"))
ALL = "@Restaurant();"
OTHER_FIELDS = (Field("image", Kind.IMAGE, "image"), Field("step", Kind.PROSE, "step", many=True))


@dataclass(frozen=True)
class Server:
    url: str
    review_link: str | None
    http: httpx.Client
    log: Path
    pid: int

    @property
    def owner(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.review_link.partition('#')[2]}"}


@contextmanager
def serving(log: Path, *arguments: object) -> Iterator[Server]:
    with log.open("w") as errors:
        process = subprocess.Popen([COMMAND, "serve", "--port", "0", *map(str, arguments)], stderr=errors)
    try:
        eventually(lambda: process.poll() is not None or "Ctrl-C" in log.read_text())
        assert process.poll() is None, log.read_text()
        url = re.search(r"http://127\.0\.0\.1:\d+", log.read_text())[0]
        with httpx.Client(base_url=url, timeout=120, trust_env=False) as http:
            http.get("/health").raise_for_status()
            link = re.search(r"http\S+/review#\S+", log.read_text())
            yield Server(url, link and link[0], http, log, process.pid)
    finally:
        process.terminate()
        process.wait()
    assert "Traceback" not in log.read_text(), log.read_text()


def eventually(holds: Callable[[], object]) -> None:
    deadline = time.monotonic() + 300
    while not holds():
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.05)


def agent_with_rows(
    demo: Path, folder: Path, domain: str, urls: dict[str, str], more: dict | None = None, **manifest: object
) -> Path:
    """The demo's parser, over restaurants with these names and pages. `more` has a row's other cells, by its name."""
    shutil.copytree(demo, folder, ignore=lambda parent, _: ["store", "search"] if Path(parent) == demo else [])
    rows = [
        Record(
            "Restaurant",
            key,
            {"id": [name], "servesCuisine": [name]} | (more or {}).get(name, {}),
            url,
            json.dumps({"name": name}),
        )
        for key, (name, url) in enumerate(urls.items())
    ]
    schema, history = Schema.read(folder / "schema.json"), folder / "history.sqlite"
    if more:
        main, *others = schema.tables
        schema = replace(schema, tables=(replace(main, fields=(*main.fields, *OTHER_FIELDS)), *others))
        schema.write(folder / "schema.json")
    recorder = Recorder(schema, History.read(history, now=1_800_000_000))
    write_store(folder / "store", schema, recorder.noting(rows))
    recorder.finish(folder / "store", history, now=1_800_000_000)
    written = json.loads((folder / "manifest.json").read_bytes()) | {"domain": domain} | manifest
    (folder / "manifest.json").write_text(json.dumps(written))
    return folder
