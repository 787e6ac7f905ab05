"""The training stage: from examples to a parser's folder."""

import json
import time
from pathlib import Path
from random import Random

import torch
import transformers
from tokenizers import Tokenizer

from annotations.devices import pick_device
from annotations.function_words import FUNCTION_WORDS
from annotations.pretrained import model_folder
from askschema.errors import AskSchemaError
from askschema.parser.labels import Labels
from askschema.question_file import Example
from askschema.schema import Schema
from pipeline.synthesis.examples import COMMON_WORDS
from pipeline.training.batches import Batcher, Plan
from pipeline.training.export import export
from pipeline.training.loop import batch_size, fit
from pipeline.training.model import ParserModel
from pipeline.training.neighbors import word_neighbors
from pipeline.training.noise import Noise
from pipeline.training.settings import TrainingSettings
from pipeline.training.site_values import Names, marked_fields, site_values
from pipeline.training.tagging import collect_labels, learnable, tag
from schemaorg.inference.profile import Profile

COMMONEST_PIECES = 2500  # a vocabulary starts with its signs and its grammar words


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


def prepare(
    examples: list[Example], schema: Schema, profile: Profile, names: Names, settings: TrainingSettings
) -> tuple[ParserModel, Batcher, Plan]:
    random = Random(settings.seed)
    torch.manual_seed(settings.seed)
    tagged = learnable([found for example in examples if (found := tag(example, schema))])
    labels = collect_labels(tagged, marked_fields(schema, names))
    tokenizer, model = load_model(settings.encoder, labels)
    values = site_values(labels.marks, profile, names)
    ids = tokenizer.get_vocab()
    rare = {word for word, at in ids.items() if at > COMMONEST_PIECES and word.isalpha() and word.isascii()}
    strange = sorted(rare - labels.known_words)
    common = set(names[COMMON_WORDS])
    unused = [word for word in strange if word in common and not values.has_word(word)]
    neighbors = word_neighbors(labels.vocabulary, unused, ids, model.encoder.get_input_embeddings().weight)
    neighbors = {word: own for word, own in neighbors.items() if word not in FUNCTION_WORDS and not word[0].isdigit()}
    noise, batcher = (
        Noise(schema, labels, strange, unused, neighbors, random),
        Batcher(schema, labels, values, tokenizer, random),
    )
    noisy = list(map(noise.add, tagged))
    return model, batcher, batcher.plan(noisy, settings.batch_size or batch_size(pick_device()))


def load_model(encoder: str, labels: Labels) -> tuple[Tokenizer, ParserModel]:
    folder = str(model_folder(encoder, "models.encoder"))
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder).backend_tokenizer
        model = ParserModel(folder, labels)
    except (OSError, ValueError) as error:
        raise AskSchemaError(f"The encoder {encoder!r} can't be loaded. Check models.encoder. {error}") from None
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer, model
