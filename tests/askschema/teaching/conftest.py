import shutil

import pytest

from askschema import Agent


@pytest.fixture
def outputs(demo_outputs, tmp_path):
    """A scratch copy of the demo's outputs."""
    shutil.copytree(demo_outputs / "demo", tmp_path / "outputs" / "demo")
    return tmp_path / "outputs"


@pytest.fixture
def agent(outputs):
    agent = Agent.load(outputs / "demo" / "agent")
    yield agent
    agent.close()
