"""Export a sentence embedding model as the folder that askschema.search.embedder runs without torch."""

import hashlib
import logging
import shutil
import tempfile
import warnings
from importlib.metadata import version
from pathlib import Path
from typing import Any

from filelock import FileLock
from platformdirs import user_cache_path

from annotations.pretrained import model_folder, model_version
from askschema.errors import AskSchemaError
from askschema.search.embedder import MODEL_FILE, TOKENIZER_FILE

SETTING = "models.embedding"


def export_embedder(name: str, folder: Path) -> None:
    """`name` is a model's name on Hugging Face, or its folder. Each model is exported once, into the user's cache."""
    try:
        kept = user_cache_path("askschema", ensure_exists=True) / f"embedder-{_cache_key(name)}"
        with FileLock(kept.with_suffix(".lock")):
            if not kept.exists():
                with tempfile.TemporaryDirectory(dir=kept.parent) as scratch:
                    _export(model_folder(name, SETTING), Path(scratch, "new"))
                    Path(scratch, "new").rename(kept)
    except (OSError, ValueError) as error:
        raise AskSchemaError(
            f"Could not export the model {name!r}: {str(error).splitlines()[0]}\nCheck the setting {SETTING}."
        ) from error
    shutil.copytree(kept, folder)


def _cache_key(name: str) -> str:
    """Changes with the model's revision, and with the way that it is exported."""
    parts = (model_version(name, SETTING), version("onnxruntime"), Path(__file__).read_text("utf-8"))
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


def _export(source: Path, folder: Path) -> None:
    import torch
    import transformers
    from onnxruntime.quantization import QuantType, quantize_dynamic

    class MeanPooled(torch.nn.Module):
        """From texts of one length, which need no padding, to the mean of their pieces' states."""

        def __init__(self) -> None:
            super().__init__()
            self.encoder = transformers.AutoModel.from_pretrained(
                source, dtype=torch.float32, use_safetensors=True, attn_implementation="eager"
            )

        def forward(self, ids: torch.Tensor) -> Any:
            return self.encoder(input_ids=ids).last_hidden_state.mean(1)

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    folder.mkdir()
    transformers.AutoTokenizer.from_pretrained(source).backend_tokenizer.save(str(folder / TOKENIZER_FILE))
    full, sample = folder / "float.onnx", (torch.ones(2, 7, dtype=torch.int64),)
    axes = {"ids": {0: "texts", 1: "pieces"}, "vectors": {0: "texts"}}
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            model = MeanPooled().eval()
            torch.onnx.export(
                model, sample, full, input_names=["ids"], output_names=["vectors"], dynamic_axes=axes, dynamo=False
            )
            # Seven bits, as for the parser, keep processors without VNNI from overflowing.
            quantize_dynamic(
                full, folder / MODEL_FILE, ["MatMul", "Gather"], True, reduce_range=True, weight_type=QuantType.QInt8
            )
    finally:
        logging.disable(logging.NOTSET)
    full.unlink()
