"""Fixtures for the tests that go through the command line and a real built agent."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest

ASKSCHEMA = Path(sys.executable).with_name("askschema")


def pytest_collection_modifyitems(items: list[pytest.Function]) -> None:
    """The files that need the demo run last, so that it is built while the others run."""
    waiting = {item.path for item in items if "demo_outputs" in item.fixturenames}
    items.sort(key=lambda item: item.path in waiting)


@pytest.fixture(scope="session")
def run_askschema() -> Callable[..., subprocess.CompletedProcess[str]]:
    """Runs the `askschema` command, and by default requires that it succeeds. No run may show a traceback."""

    def run(*arguments: object, stdin: str = "", check: bool = True, cwd: Path | None = None):
        command = [ASKSCHEMA, *map(str, arguments)]
        result = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", cwd=cwd)
        assert "Traceback" not in result.stderr, result.stderr
        assert result.returncode == 0 or not check, result.stderr
        return result

    return run


@pytest.fixture(scope="session", autouse=True)
def demo_build(request, tmp_path_factory) -> Iterator[tuple[Path, subprocess.Popen | None]]:
    """An outputs folder, and the process that is building the demo in it, if any test needs that.

    ASKSCHEMA_TEST_OUTPUTS names a folder to keep it in between runs; an agent found there is used as it is.
    """
    outputs = Path(os.environ.get("ASKSCHEMA_TEST_OUTPUTS") or tmp_path_factory.mktemp("outputs")).resolve()
    is_needed = any("demo_outputs" in item.fixturenames for item in request.session.items)
    if not is_needed or (outputs / "demo" / "agent" / "manifest.json").exists():
        yield outputs, None
        return
    command, environment = [ASKSCHEMA, "build", "demo", "--outputs", outputs], os.environ | {"OMP_NUM_THREADS": "1"}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as build:
        yield outputs, build
        build.kill()


@pytest.fixture(scope="session")
def demo_outputs(demo_build) -> Path:
    """An outputs folder that holds the built domain `demo`. Copy it before you change it."""
    outputs, build = demo_build
    if build:
        _, log = build.communicate()
        assert build.returncode == 0, log
    return outputs
