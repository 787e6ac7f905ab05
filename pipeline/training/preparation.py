"""From examples to an untrained model, and the batches to train it on."""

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
from pipeline.training.loop import batch_size
from pipeline.training.model import ParserModel
from pipeline.training.neighbors import word_neighbors
from pipeline.training.noise import Noise
from pipeline.training.settings import TrainingSettings
from pipeline.training.site_values import Names, marked_fields, site_values
from pipeline.training.tagging import collect_labels, learnable, tag
from schemaorg.inference.profile import Profile

COMMONEST_PIECES = 2500  # a vocabulary starts with its signs and its grammar words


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
