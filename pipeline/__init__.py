"""The compiler's driver. `luigi --module pipeline` finds the tasks here; importing it otherwise loads no Luigi."""

import importlib
import sys
from typing import Any

TASKS = {
    "Crawl": "crawl",
    "Ingest": "extract",
    "InferSchema": "schema",
    "Store": "schema",
    "ExportEmbedder": "search",
    "IndexSearch": "search",
    "Annotate": "learn",
    "Synthesize": "learn",
    "Train": "learn",
    "Agent": "agent",
    "Evaluate": "agent",
    "Report": "report",
    "Notify": "notify",
    "Build": "build",
}


def __getattr__(name: str) -> Any:
    if name not in TASKS:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(importlib.import_module(f"pipeline.tasks.{TASKS[name]}"), name)


if sys.modules.get("luigi"):
    importlib.import_module("pipeline.tasks.build")
