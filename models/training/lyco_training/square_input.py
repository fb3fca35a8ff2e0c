"""Semantic networks and Mask R-CNN see a photo at one size, in the corner of a black square."""

from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from .onnx_graph import Shapes, export_graph
from .training.recipe import Recipe

IMAGENET_MEAN, IMAGENET_SPREAD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


def normalised(pictures: Tensor) -> Tensor:
    mean, spread = (pictures.new_tensor(values)[:, None, None] for values in (IMAGENET_MEAN, IMAGENET_SPREAD))
    return (pictures - mean) / spread


def input_side(recipe: Recipe) -> int:
    # PSPNet pools a map at stride 8 into sixths, which ONNX can do only if they come out even.
    multiple = 96 if recipe.architecture == "pspnet" else 32
    return -(-recipe.side // multiple) * multiple


def square_frame(rgb: np.ndarray, recipe: Recipe, device: torch.device) -> tuple[Tensor, int, int]:
    """RGBA bytes as the graphs take them, and the width and height of the photo within them."""
    zoom = recipe.side / max(rgb.shape[:2])
    width, height = (max(1, round(length * zoom)) for length in rgb.shape[1::-1])
    frame = np.zeros((1, input_side(recipe), input_side(recipe), 4), np.uint8)
    resampling = cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR
    frame[0, :height, :width, :3] = cv2.resize(rgb, (width, height), interpolation=resampling)
    return torch.from_numpy(frame).to(device), width, height


def export_square(graph: nn.Module, recipe: Recipe, outputs: Shapes, folder: Path) -> dict[str, Any]:
    side = input_side(recipe)
    entry = export_graph(graph, folder / "network.onnx", {"frame": [1, side, side, 4], **outputs})
    return {"side": recipe.side, "network": {**entry, "inputPx": side}, "thresholds": {"score": recipe.score}}
