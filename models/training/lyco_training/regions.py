"""One labelled or predicted thing in a picture."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np


@dataclass(frozen=True)
class Region:
    """Only the box round the thing is stored, since a tray holds hundreds. `cover` runs from 0 to 255."""

    label: int
    left: int
    top: int
    cover: np.ndarray
    score: float = 1.0
    is_outline: bool = True
    shares: tuple[float, ...] = ()
    """How likely each class is, where the network says."""

    @property
    def box(self) -> tuple[int, int, int, int]:
        return self.left, self.top, self.left + self.cover.shape[1], self.top + self.cover.shape[0]

    def trimmed(self) -> "Region | None":
        left, top, width, height = cv2.boundingRect((self.cover > 127).view(np.uint8))
        cover = self.cover[top : top + height, left : left + width].copy()
        return replace(self, left=self.left + left, top=self.top + top, cover=cover) if width else None

    def mask(self, shape: Sequence[int]) -> np.ndarray:
        mask = np.zeros(shape[:2], bool)
        left, top, right, bottom = self.box
        mask[top:bottom, left:right] = self.cover > 127
        return mask

    def warp(self, matrix: np.ndarray, width: int, height: int) -> np.ndarray:
        """Its cover after `matrix`, which maps the picture's pixels onto a new picture of this size."""
        moved = matrix.copy()
        moved[:, 2] += matrix[:, :2] @ (self.left, self.top)
        return cv2.warpAffine(self.cover, moved, (width, height))


@dataclass
class Prediction:
    regions: list[Region] = field(default_factory=list)
    probabilities: np.ndarray | None = None
    """From semantic networks: (class, height, width), at the size that the network saw."""


def class_map(regions: Sequence[Region], shape: Sequence[int]) -> np.ndarray:
    """Zero for the background and label + 1 elsewhere. The surer region lies on top, or else the smaller."""
    classes = np.zeros(shape[:2], np.uint8)
    for region in sorted(regions, key=lambda region: (region.score, -region.cover.size)):
        left, top, right, bottom = region.box
        classes[top:bottom, left:right][region.cover > 127] = region.label + 1
    return classes


def to_crop(window: Sequence[float], width: int, height: int) -> np.ndarray:
    """The matrix from a picture's pixels to those of a crop of `window`: left, top, right and bottom."""
    left, top, right, bottom = window
    zoom_x, zoom_y = width / (right - left), height / (bottom - top)
    return np.array([[zoom_x, 0, (0.5 - left) * zoom_x - 0.5], [0, zoom_y, (0.5 - top) * zoom_y - 0.5]])


def paste(logits: np.ndarray, window: list[float], shape: Sequence[int], label: int, score: float) -> Region | None:
    """Where `logits`, stretched over a window of a picture of this shape, are positive."""
    left, top = (max(0, int(value)) for value in window[:2])
    size = (min(shape[1], int(window[2]) + 1) - left, min(shape[0], int(window[3]) + 1) - top)
    if min(size) < 1:
        return None
    matrix = to_crop([value - (top if i % 2 else left) for i, value in enumerate(window)], *logits.shape[::-1])
    placed = cv2.warpAffine(logits, matrix, size, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, borderValue=(-10,))
    return Region(label, left, top, (placed > 0) * np.uint8(255), score).trimmed()
