"""A server of several processes."""

import os
import re
import shutil
import signal
import socket
import subprocess
from contextlib import closing

import httpx

from tests.askschema.server.served import eventually, serving


def workers_of(server):
    listed = subprocess.check_output(["ps", "-ww", "-A", "-o", "pid=,ppid=,args="], text=True)
    return [int(pid) for pid in re.findall(rf"^ *(\d+) +{server.pid} .*spawn_main", listed, re.MULTILINE)]


def from_one_worker(server, paused, path, **options):
    """A reply on a new connection, while the other worker is paused."""
    os.kill(paused, signal.SIGSTOP)
    try:
        return httpx.get(server.url + path, timeout=120, trust_env=False, **options)
    finally:
        os.kill(paused, signal.SIGCONT)


def is_listening(server):
    with closing(socket.socket()) as client:
        return client.connect_ex(("127.0.0.1", httpx.URL(server.url).port)) == 0


def test_workers_share_a_rate_limit_and_a_token_are_replaced_and_end_with_their_parent(agent, tmp_path):
    folder = shutil.copytree(agent.folder, tmp_path / "agent")
    with serving(tmp_path / "log", folder, "--workers", 2, "--rate-limit", 1, "--teach") as server:
        first, second = workers_of(server)
        for visitor, paused in enumerate((first, second)):
            headers = server.owner | {"X-Forwarded-For": f"192.0.2.{visitor}"}
            assert from_one_worker(server, paused, "/review/questions", headers=headers).status_code == 200
        answer = from_one_worker(server, first, "/api/ask?q=Thai restaurants")
        assert answer.json()["total"] == agent.ask("Thai restaurants").total
        assert from_one_worker(server, second, "/api/ask?q=Thai restaurants").status_code == 429

        os.kill(first, signal.SIGKILL)
        assert from_one_worker(server, second, "/health").status_code == 200

        os.kill(server.pid, signal.SIGKILL)
        eventually(lambda: not is_listening(server))
