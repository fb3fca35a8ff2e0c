"""The finder and the outliner as the station runs them."""

from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from ..onnx_graph import Shapes, export_graph, from_rgba_bytes
from ..training.recipe import Recipe
from .finder import BOX_CHANNELS, SIDE_MULTIPLE, STRIDE, box_reach, peak_heat
from .outliner import CROP_MARGIN, CROP_PADDING_PX, IS_TOMATO, OWN_IOU
from .segment import BOX_OVERLAP, OUTLINE_OVERLAP


class FinderGraph(nn.Module):
    """Returns every cell and not the top k: the grid is small, and a k would be a cap on fruit."""

    def __init__(self, finder: nn.Module, has_classes: bool) -> None:
        super().__init__()
        self.finder, self.has_classes = finder, has_classes

    def forward(self, frame: Tensor) -> tuple[Tensor, ...]:
        raw = self.finder(from_rgba_bytes(frame))
        cells = torch.cat([peak_heat(raw), box_reach(raw)], 1)
        return (cells, raw[:, BOX_CHANNELS:].softmax(1)) if self.has_classes else (cells,)


class OutlinerGraph(nn.Module):
    def __init__(self, outliner: nn.Module, has_classes: bool) -> None:
        super().__init__()
        self.outliner, self.has_classes = outliner, has_classes

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        logits, verdicts, classes = self.outliner(from_rgba_bytes(crops))
        outputs = (logits, verdicts[:, IS_TOMATO].sigmoid())
        return (*outputs, classes.softmax(1), verdicts[:, OWN_IOU].sigmoid()) if self.has_classes else outputs


def export_graphs(
    finder: nn.Module, outliner: nn.Module, recipe: Recipe, classes: tuple[str, ...], folder: Path
) -> dict[str, Any]:
    has_classes = len(classes) > 1
    frame: Shapes = {"frame": [1, "height", "width", 4], "cells": [1, BOX_CHANNELS, "rows", "columns"]}
    crops: Shapes = {"crops": ["fruit", "side", "side", 4], "logits": ["fruit", "side", "side"], "isTomato": ["fruit"]}
    if has_classes:
        frame["classes"] = [1, len(classes), "rows", "columns"]
        crops |= {"classes": ["fruit", len(classes)], "ownIou": ["fruit"]}
    finder_entry = export_graph(FinderGraph(finder, has_classes), folder / "finder.onnx", frame)
    outliner_entry = export_graph(OutlinerGraph(outliner, has_classes), folder / "outliner.onnx", crops)
    return {
        "kind": "two-stage",
        # A bench is searched at several sizes until nothing is left over. Foliage is always left over.
        **({"side": recipe.side} if recipe.one_size else {}),
        "finder": {**finder_entry, "stride": STRIDE, "sideMultiple": SIDE_MULTIPLE},
        "outliner": {**outliner_entry, "cropPx": recipe.crop, "margin": CROP_MARGIN, "paddingPx": CROP_PADDING_PX},
        "thresholds": {"score": recipe.score, "boxOverlap": BOX_OVERLAP, "outlineOverlap": OUTLINE_OVERLAP},
    }
