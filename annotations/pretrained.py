"""Pretrained models on this machine. A model is named by its folder, or on Hugging Face as NAME or NAME@REVISION."""

import sys
from fnmatch import fnmatch
from pathlib import Path

from huggingface_hub import hf_hub_download, list_repo_files, try_to_load_from_cache

from askschema.errors import AskSchemaError

REVISIONS = {
    "sentence-transformers/all-MiniLM-L6-v2": "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    "google-bert/bert-base-uncased": "86b5e0934494bd15c9632b12f734a8a67f723594",
    "openai-community/gpt2": "607a30d783dfa663caf39e06633721c8d4cfcd7e",
    "google/flan-t5-base": "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
}
# The file that a download ends with, and all the files of weights that go with it. The first that a model has is taken.
_WEIGHTS = {
    "model.safetensors": "model.safetensors",
    "model.safetensors.index.json": "model-*.safetensors",
    "pytorch_model.bin": "pytorch_model.bin",
}
_SMALL_FILES = (".json", ".txt", ".model")  # the configuration and the tokenizer


def model_folder(model: str, setting: str) -> Path:
    """The model's files. Those that the cache lacks are downloaded, once their size has been said."""
    if Path(model).is_dir():
        return Path(model)
    name, revision = _name_and_revision(model)
    try:
        return _cached(name, revision) or _download(name, revision)
    except Exception as error:  # the hub's errors and its HTTP client's share no class
        cause = str(error).strip().partition("\n")[0]
        raise AskSchemaError(
            f"Could not get the model {model!r}: {cause}\n"
            f"Check the connection and the setting {setting}. `askschema fetch` prepares for a build with no network."
        ) from error


def model_version(model: str, setting: str) -> str:
    """For a cache's key: it changes with the weights. A pinned model is not downloaded for it."""
    if Path(model).is_dir():
        return str([model, *sorted((file.name, file.stat().st_mtime_ns) for file in Path(model).iterdir())])
    return REVISIONS.get(model) or model_folder(model, setting).name  # a snapshot is named by its commit


def _name_and_revision(model: str) -> tuple[str, str]:
    name, _, revision = model.partition("@")
    return name, revision or REVISIONS.get(name, "main")


def _cached(name: str, revision: str) -> Path | None:
    for file in _WEIGHTS:
        found = try_to_load_from_cache(name, file, revision=revision)
        if isinstance(found, str) and any(Path(found).parent.glob("tokenizer*")):
            return Path(found).parent
    return None


def _download(name: str, revision: str) -> Path:
    listed = [file for file in list_repo_files(name, revision=revision) if "/" not in file]
    last = next((file for file in _WEIGHTS if file in listed), None)
    if last is None:
        raise ValueError("it has no weights for PyTorch.")
    files = [file for file in listed if file != last and (file.endswith(_SMALL_FILES) or fnmatch(file, _WEIGHTS[last]))]
    size = sum(hf_hub_download(name, file, revision=revision, dry_run=True).file_size or 0 for file in (*files, last))
    print(f"Downloading {name} from Hugging Face, once: {size / 1e6:,.0f} MB.", file=sys.stderr, flush=True)
    for file in files:
        hf_hub_download(name, file, revision=revision)
    return Path(hf_hub_download(name, last, revision=revision)).parent
