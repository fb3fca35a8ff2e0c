"""What training, evaluation and export ask of every architecture."""

from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from .regions import Prediction
from .training.recipe import Recipe
from .training.samples import Sample


class Segmenter(nn.Module, ABC):
    class_layers: tuple[str, ...]
    """The layers whose meaning depends on the classes. They start afresh when the classes change."""

    def __init__(self, recipe: Recipe, classes: tuple[str, ...]) -> None:
        super().__init__()
        self.recipe, self.classes = recipe, classes

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    def fast_arithmetic(self) -> torch.autocast:
        """bfloat16, but only where the hardware has it: emulated, it is many times slower than float32."""
        if self.device.type == "cuda":
            is_native = torch.cuda.is_bf16_supported(including_emulation=False)
        else:
            is_native = self.device.type == "cpu" and torch.cpu._is_avx512_bf16_supported()
        return torch.autocast(self.device.type, torch.bfloat16, enabled=is_native)

    @abstractmethod
    def loss(self, views: list[Sample]) -> Tensor: ...

    @abstractmethod
    def predict(self, rgb: np.ndarray, floor: float) -> Prediction:
        """Everything that scores above `floor`."""

    @abstractmethod
    def export(self, folder: Path) -> dict[str, Any]:
        """Writes the ONNX graphs, and returns their part of the manifest."""
