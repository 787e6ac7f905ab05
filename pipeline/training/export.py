"""The trained network as an ONNX file with 8-bit weights, which runs without torch."""

import logging
import warnings
from pathlib import Path

import torch
from onnxruntime.quantization import QuantType, quantize_dynamic

from askschema.parser.site_values import MARKS_PER_FIELD
from pipeline.training.model import ParserModel

HEADS = ("/marks/MatMul", "/sentence/MatMul", "/words/MatMul")  # small, and kept exact


def export(model: ParserModel, path: Path) -> None:
    full = path.with_suffix(".float.onnx")
    sample = (torch.ones(1, 7, dtype=torch.int64), torch.zeros(1, 7, MARKS_PER_FIELD * len(model.labels.marks)))
    inputs, outputs = ["ids", "marks"], ["sentence", "words"]
    logging.disable(logging.WARNING)
    try:
        with warnings.catch_warnings(action="ignore"):
            axes = {name: {1: "pieces"} for name in inputs + outputs[1:]}
            torch.onnx.export(
                model, sample, full, input_names=inputs, output_names=outputs, dynamic_axes=axes, dynamo=False
            )
            # Seven bits keep processors without VNNI from overflowing, so that every machine answers alike.
            quantize_dynamic(
                full,
                path,
                ["MatMul", "Gather"],
                True,
                reduce_range=True,
                weight_type=QuantType.QInt8,
                nodes_to_exclude=HEADS,
            )
    finally:
        logging.disable(logging.NOTSET)
    full.unlink()
