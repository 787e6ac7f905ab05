"""Fixtures for the tests that go through the command line and a real built agent."""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def run_askschema() -> Callable[..., subprocess.CompletedProcess[str]]:
    """Runs the `askschema` command, and by default requires that it succeeds. No run may show a traceback."""

    def run(*arguments: object, stdin: str = "", check: bool = True, cwd: Path | None = None):
        command = [Path(sys.executable).with_name("askschema"), *map(str, arguments)]
        result = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", cwd=cwd)
        assert "Traceback" not in result.stderr, result.stderr
        assert result.returncode == 0 or not check, result.stderr
        return result

    return run


@pytest.fixture(scope="session")
def demo_outputs(tmp_path_factory: pytest.TempPathFactory, run_askschema) -> Path:
    """An outputs folder that holds the built domain `demo`. Copy it before you change it.

    ASKSCHEMA_TEST_OUTPUTS names a folder to keep it in between runs; an agent found there is used as it is.
    """
    outputs = Path(os.environ.get("ASKSCHEMA_TEST_OUTPUTS") or tmp_path_factory.mktemp("outputs")).resolve()
    if not (outputs / "demo" / "agent" / "manifest.json").exists():
        run_askschema("build", "demo", "--outputs", outputs)
    return outputs
