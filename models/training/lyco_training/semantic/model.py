"""Trains a semantic network, and turns its map of classes into instances."""

from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from ..onnx_graph import Shapes, from_rgba_bytes
from ..regions import Prediction, Region, class_map, paste
from ..segmenter import Segmenter
from ..square_input import export_square, input_side, normalised, square_frame
from ..training.recipe import Recipe
from ..training.samples import Sample
from ..training.views import as_tensor
from .baselines import build_baseline
from .conv_transformer import ConvTransformer
from .losses import semantic_loss

OPENING_PX = 3
SMALLEST_BLOB_PX = 16


def opened(margins: Tensor) -> Tensor:
    """Grey-scale opening, whose positive part is the paper's morphological opening of the binary mask."""
    eroded = -functional.max_pool2d(-margins, OPENING_PX, 1, OPENING_PX // 2)
    return functional.max_pool2d(eroded, OPENING_PX, 1, OPENING_PX // 2)


class SemanticGraph(nn.Module):
    """For each class but the background: by how much it beats all others, and its probability."""

    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, frame: Tensor) -> tuple[Tensor, Tensor]:
        every = self.network(normalised(from_rgba_bytes(frame))).softmax(1)
        best, second = every.topk(2, 1).values.split(1, 1)
        own = every[:, 1:]
        return opened(own - torch.where(own < best, best, second)), own


def blobs(margins: np.ndarray, probabilities: np.ndarray, label: int, shape: tuple[int, ...]) -> list[Region | None]:
    count, pieces, stats, _ = cv2.connectedComponentsWithStats((margins > 0).view(np.uint8), connectivity=4)
    zoom = np.tile(np.array(shape[1::-1]) / margins.shape[::-1], 2)
    regions = []
    for piece in range(1, count):
        left, top, width, height, area = stats[piece]
        if area >= SMALLEST_BLOB_PX:
            own = pieces == piece
            alone = np.pad(np.where(own, margins, -np.abs(margins)), 1, constant_values=-1)
            window = np.array([left - 1, top - 1, left + width + 1, top + height + 1]) * zoom
            patch = alone[top : top + height + 2, left : left + width + 2]
            regions.append(paste(patch, window.tolist(), shape, label, float(probabilities[own].mean())))
    return regions


class Semantic(Segmenter):
    class_layers = ("network.head", "network.segmentation_head", "network.segformer.decode_head.classifier")

    def __init__(self, recipe: Recipe, classes: tuple[str, ...]) -> None:
        super().__init__(recipe, classes)
        build = ConvTransformer if recipe.architecture == "conv-transformer" else build_baseline
        self.network = build(recipe, len(classes) + 1)

    def loss(self, views: list[Sample]) -> Tensor:
        target = torch.from_numpy(np.stack([class_map(view.regions, view.rgb.shape) for view in views]))
        with self.fast_arithmetic():
            logits = self.network(normalised(as_tensor([view.rgb for view in views], self.device)))
        return semantic_loss(logits.float(), target.to(self.device).long(), self.recipe)

    @torch.no_grad()
    def predict(self, rgb: np.ndarray, floor: float) -> Prediction:
        frame, width, height = square_frame(rgb, self.recipe, self.device)
        margins, probabilities = (
            maps[0, :, :height, :width].cpu().numpy() for maps in SemanticGraph(self.network)(frame)
        )
        found = [blobs(margins[label], probabilities[label], label, rgb.shape) for label in range(len(self.classes))]
        return Prediction(
            [region for some in found for region in some if region and region.score > floor], probabilities
        )

    def export(self, folder: Path) -> dict[str, Any]:
        maps: list[str | int] = [1, len(self.classes), input_side(self.recipe), input_side(self.recipe)]
        outputs: Shapes = {"margins": maps, "probabilities": maps}
        return {"kind": "semantic", **export_square(SemanticGraph(self.network), self.recipe, outputs, folder)}
