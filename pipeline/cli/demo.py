"""`askschema demo`: build the bundled example, and answer a few questions."""

from pipeline.cli.answers import print_answer
from pipeline.cli.build import build
from pipeline.cli.options import Outputs, load_agent
from pipeline.domain.locations import BUNDLED

DEMO = BUNDLED / "demo"


def demo(outputs: Outputs = None) -> None:
    """Build an agent for a small invented restaurant site, and ask it a few questions."""
    build([str(DEMO)], outputs=outputs)
    agent = load_agent(DEMO.name, outputs)
    for question in (DEMO / "questions.txt").read_text("utf-8").splitlines():
        print(f"\n> {question}")
        print_answer(agent.ask(question, limit=5))
