"""Two workers and a real central scheduler on loopback."""

import json
import os
import queue
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack
from pathlib import Path

from pipeline.domain.locations import BUNDLED

BIN = Path(sys.executable).parent
CONFIG = "[scheduler]\nworker_disconnect_delay = 5\nprune_on_get_work = true\n"
PATIENCE = 600


def start(stack, command, **options):
    process = stack.enter_context(subprocess.Popen(command, text=True, **options))
    stack.callback(process.kill)
    return process


def start_scheduler(stack, folder):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    (folder / "luigid.cfg").write_text(CONFIG)
    command = [BIN / "luigid", "--address", "127.0.0.1", "--port", str(port), "--state-path", folder / "state"]
    environment = os.environ | {"LUIGI_CONFIG_PATH": str(folder / "luigid.cfg")}
    scheduler = start(stack, command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while scheduler.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return f"http://127.0.0.1:{port}"
        time.sleep(0.1)
    raise AssertionError("luigid stopped")


def test_the_build_survives_a_killed_worker(tmp_path, run_askschema):
    domains, lines = ("restaurants", "people"), queue.Queue()
    with ExitStack() as stack:
        command = [BIN / "askschema", "build", *domains, "--wording", "heuristic", "--examples", "200"]
        command += ["--outputs", tmp_path, "--scheduler", start_scheduler(stack, tmp_path)]
        workers = [start(stack, command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL) for _ in range(2)]

        def relay(worker):
            for line in worker.stderr:
                lines.put((worker, line))
            lines.put((worker, None))

        for worker in workers:
            threading.Thread(target=relay, args=[worker], daemon=True).start()

        victim, log = None, []
        while True:
            worker, line = lines.get(timeout=PATIENCE)
            if line is None and worker is not victim:
                break
            log.append(line or "")
            if victim is None and line.endswith("Train ...\n"):
                victim = worker
                victim.kill()
        assert victim is not None, "".join(log)
        assert worker.wait() == 0, "".join(log)

    training = [line.split()[2] for line in log if "] Train " in line]
    assert training == ["...", "...", "took", "...", "took"]  # one at a time, as each holds the gpu resource
    for domain, table in zip(domains, ("Restaurant", "Person"), strict=True):
        alone = run_askschema("extract", BUNDLED / domain / "sample.jsonl").stdout
        assert (tmp_path / domain / "entities.jsonl").read_text("utf-8") == alone
        answer = run_askschema("query", domain, f"count(@{table}());", "--json", "--outputs", tmp_path).stdout
        assert json.loads(answer)["value"] == alone.count("\n")
        assert run_askschema("parse", domain, "--outputs", tmp_path, stdin="show me all\n").stdout.endswith(";\n")
        assert not list((tmp_path / domain).glob(".state/*.scratch"))
