"""All that runs when a question is asked."""

import os
from typing import TYPE_CHECKING, Any

from askschema.errors import AskSchemaError

if TYPE_CHECKING:
    from askschema.agent import Agent
    from askschema.answers import Answer

__all__ = ["Agent", "Answer", "AskSchemaError"]

# ONNX Runtime would send usage events to Microsoft. It reads this when it is imported.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(name)
    from askschema import agent  # late, so that the stages of a build don't load the store

    return getattr(agent, name)
