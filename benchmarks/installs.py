"""Install this clone's last commit as users do, and run each kind of install's commands outside the checkout.

A wheel and a git URL are each installed plainly, and then given the build extra by the command that askschema suggests.
"""

import argparse
import os
import shlex
import shutil
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.serving import get, mcp_call, send, serving

ROOT = Path(__file__).parents[1]
QUESTION, PROGRAM = "show me Thai restaurants", '@Restaurant() filter servesCuisine =~ "thai";'
PLAIN_COMMANDS = (
    ("ask", "demo", QUESTION, "--explain"),
    ("ask", "demo", "cafes near me", "--near", "San Francisco"),
    ("query", "demo", PROGRAM),
    ("parse", "demo"),
    ("teach", "demo", "snurfy places", "--means", QUESTION),
    ("teach", "demo", "--list"),
    ("evaluate", "demo", "outputs/demo/lessons.tsv"),
)
BUILD_COMMANDS = (
    ("fetch",),
    ("build", "shop-demo", "--examples", "500"),
    ("ask", "shop-demo", "teapots"),
    ("preview", "shop-demo"),
    ("init", "shop", "--source", ROOT / "domain_templates" / "shop-demo" / "sample.jsonl"),
    ("extract", ROOT / "domain_templates" / "people" / "sample.jsonl"),
    ("paraphrases", "export", "shop-demo", "cards.xlsx", "--count", "5"),
    ("watch", "shop-demo", "--list"),
)


def run(*command: object, check: bool = True) -> str:
    result = subprocess.run(list(map(str, command)), input=QUESTION, capture_output=True, text=True)
    if (check and result.returncode) or "Traceback" in result.stderr:
        sys.exit(f"{shlex.join(map(str, command))} failed:\n{result.stderr}")
    return result.stderr


def report(what: str, environment: Path, started: float) -> None:
    files = [path for path in environment.rglob("*") if not path.is_symlink()]
    megabytes = sum(512 * path.stat().st_blocks for path in files) / 1e6
    packages = sum(path.suffix == ".dist-info" and path.parent.name == "site-packages" for path in files)
    print(f"| {what} | {megabytes:,.0f} | {packages} | {time.perf_counter() - started:.0f} |", flush=True)


def check_install(kind: str, source: str, python: str, agent: Path) -> None:
    """In the current folder."""
    environment, started = Path("venv").resolve(), time.perf_counter()
    askschema, own_python = environment / "bin" / "askschema", environment / "bin" / "python"
    run(python, "-m", "venv", environment)
    run(own_python, "-m", "pip", "install", source)
    report(f"{kind}, plain", environment, started)
    shutil.copytree(agent, "outputs/demo/agent")
    for command in PLAIN_COMMANDS:
        run(askschema, *command)
    with serving("demo", "--workers", "2", "--teach", "--record", python=str(own_python)) as port:
        paths = ("/", "/docs", "/review", "/static/page.css")
        send(port, [*map(get, paths), get("/api/ask", q=QUESTION), get("/feed", q=QUESTION), mcp_call(QUESTION)])

    suggested = next(
        line for line in run(askschema, "build", "demo", check=False).splitlines() if "pip install" in line
    )
    started = time.perf_counter()
    run(*shlex.split(suggested))
    report(f"{kind}, with the build extra", environment, started)
    for command in BUILD_COMMANDS:
        run(askschema, *command)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("agent", type=Path, help="the demo's agent folder")
    parser.add_argument("--python", default=sys.executable, help="the interpreter to install for")
    parser.add_argument("--only", choices=("wheel", "git"))
    parser.add_argument("--latest", action="store_true", help="take the newest versions, not those of constraints.txt")
    given = parser.parse_args()
    agent = given.agent.resolve()
    os.environ.pop("PYTHONPATH", None)
    if not given.latest:
        os.environ["PIP_CONSTRAINT"] = str(ROOT / "constraints.txt")
    print("| Install | MB on disk, with pip | Packages | Seconds |\n| --- | --- | --- | --- |")
    for kind in [given.only] if given.only else ["wheel", "git"]:
        with TemporaryDirectory(prefix="askschema-install-") as scratch:
            os.chdir(scratch)
            source = f"git+{ROOT.as_uri()}"
            if kind == "wheel":
                run(sys.executable, "-m", "pip", "wheel", "--no-deps", source)
                source = str(next(Path(scratch).glob("*.whl")))
            check_install(kind, source, given.python, agent)


if __name__ == "__main__":
    main()
