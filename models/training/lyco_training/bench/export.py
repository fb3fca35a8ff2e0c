"""Exports a checkpoint as a model folder: two ONNX graphs and their manifest."""

import argparse
import hashlib
import json
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import Tensor, nn

from .checkpoint import load_networks
from .finder import SIDE_MULTIPLE, STRIDE, Finder, box_reach, peak_heat
from .outliner import CROP_MARGIN, CROP_PADDING_PX, IS_TOMATO, Outliner

CROP_PX = 160
THRESHOLDS = {"score": 0.6, "boxOverlap": 0.6, "outlineOverlap": 0.5}


def from_rgba_bytes(pixels: Tensor) -> Tensor:
    """The graphs take pixels as a canvas holds them, so that the station converts nothing."""
    return pixels.permute(0, 3, 1, 2)[:, :3].float() * (1 / 255)


class FinderGraph(nn.Module):
    """Returns every cell and not the top k: the grid is small, and a k would be a cap on fruit."""

    def __init__(self, finder: Finder) -> None:
        super().__init__()
        self.finder = finder

    def forward(self, frame: Tensor) -> Tensor:
        raw = self.finder(from_rgba_bytes(frame))
        return torch.cat([peak_heat(raw), box_reach(raw)], 1)


class OutlinerGraph(nn.Module):
    def __init__(self, outliner: Outliner) -> None:
        super().__init__()
        self.outliner = outliner

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor]:
        logits, fruit = self.outliner(from_rgba_bytes(crops))
        return logits[:, 0], fruit[:, IS_TOMATO].sigmoid()


def describe_tensors(values: list[onnx.ValueInfoProto]) -> list[dict[str, Any]]:
    return [
        {
            "name": value.name,
            "type": onnx.helper.tensor_dtype_to_np_dtype(value.type.tensor_type.elem_type).name,
            "shape": [dim.dim_param or dim.dim_value for dim in value.type.tensor_type.shape.dim],
        }
        for value in values
    ]


def export_graph(graph: nn.Module, path: Path, shapes: dict[str, list[str | int]]) -> dict[str, Any]:
    """`shapes` holds the one input and then the outputs; a name stands for a size that varies."""
    source, *outputs = shapes
    example = torch.zeros([{"fruit": 2, 1: 1, 4: 4}.get(size, CROP_PX) for size in shapes[source]], dtype=torch.uint8)
    axes = {name: {i: size for i, size in enumerate(shape) if isinstance(size, str)} for name, shape in shapes.items()}
    torch.onnx.export(
        graph.eval(),
        (example,),
        str(path),
        input_names=[source],
        output_names=outputs,
        dynamic_axes=axes,
        opset_version=17,
        dynamo=False,
    )
    model = onnx.load(path)
    # The tracer loses track of fixed output sizes and would leave them with made-up names.
    for output in model.graph.output:
        output.CopyFrom(onnx.helper.make_tensor_value_info(output.name, onnx.TensorProto.FLOAT, shapes[output.name]))
    onnx.save(model, path)
    return {
        "file": path.name,
        "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
        "inputs": describe_tensors(list(model.graph.input)),
        "outputs": describe_tensors(list(model.graph.output)),
    }


def export_model(finder: Finder, outliner: Outliner, folder: Path, licence: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    finder_entry = export_graph(
        FinderGraph(finder),
        folder / "finder.onnx",
        {"frame": [1, "height", "width", 4], "cells": [1, 5, "rows", "columns"]},
    )
    outliner_entry = export_graph(
        OutlinerGraph(outliner),
        folder / "outliner.onnx",
        {"crops": ["fruit", "side", "side", 4], "logits": ["fruit", "side", "side"], "isTomato": ["fruit"]},
    )
    manifest = {
        "format": 1,
        "name": folder.name,
        "licence": licence,
        "finder": {**finder_entry, "stride": STRIDE, "sideMultiple": SIDE_MULTIPLE},
        "outliner": {**outliner_entry, "cropPx": CROP_PX, "margin": CROP_MARGIN, "paddingPx": CROP_PADDING_PX},
        "thresholds": THRESHOLDS,
    }
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--licence", required=True, help="SPDX id of the weights' licence")
    args = parser.parse_args()
    export_model(*load_networks(args.checkpoint), args.folder, args.licence)


if __name__ == "__main__":
    main()
