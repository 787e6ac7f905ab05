"""The training stage: from examples to a parser's folder."""

import json
import time
from pathlib import Path

from annotations.devices import pick_device
from askschema.question_file import Example
from askschema.schema import Schema
from pipeline.training.export import export
from pipeline.training.loop import fit
from pipeline.training.preparation import prepare
from pipeline.training.settings import TrainingSettings
from pipeline.training.site_values import Names
from schemaorg.inference.profile import Profile


def train(
    examples: list[Example],
    schema: Schema,
    profile: Profile,
    names: Names,
    destination: Path,
    settings: TrainingSettings,
) -> None:
    started, device = time.perf_counter(), pick_device()
    model, batcher, plan = prepare(examples, schema, profile, names, settings)
    curve = fit(model, batcher.batches(plan), len(plan), device)
    destination.mkdir(parents=True, exist_ok=True)
    export(model, destination / "model.onnx")
    batcher.tokenizer.save(str(destination / "tokenizer.json"), pretty=False)
    batcher.labels.write(destination / "labels.json")
    batcher.values.write(destination / "values.json")
    used = sum(map(len, plan))
    record = {"encoder": settings.encoder, "device": device.type, "examples": used, "skipped": len(examples) - used}
    record |= {"seconds": round(time.perf_counter() - started, 1), "curve": curve}
    (destination / "training.json").write_text(json.dumps(record, indent=1), "utf-8")
