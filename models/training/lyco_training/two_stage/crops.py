"""Cuts the outliner's crops, and chooses them for training."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
import torch
from torch import Tensor
from torchvision.ops import box_iou

from ..regions import Region, to_crop
from ..training.samples import Sample
from .finder import cell_boxes, peak_heat
from .outliner import crop_windows

BOX_JITTER = 0.045
# Up to this size a larger fruit is chosen more often, because its outline holds more to learn.
DETAILED_PX = 140
MOST_DECOY_OVERLAP = 0.2
# Anything smaller may be a fruit too small to be labelled.
SMALLEST_DECOY_PX = 14


@dataclass
class Crop:
    rgb: np.ndarray
    cover: np.ndarray | None = None
    label: int = 0


def cut(rgb: np.ndarray, window: Sequence[float], side: int) -> np.ndarray:
    """Several samples a pixel where the window is large, or the crop would alias."""
    taps = max(1, round(max(window[2] - window[0], window[3] - window[1]) / side))
    fine = cv2.warpAffine(rgb, to_crop(window, side * taps, side * taps), (side * taps, side * taps))
    return cv2.resize(fine, (side, side), interpolation=cv2.INTER_AREA) if taps > 1 else fine


def fruit_crops(views: list[Sample], weights: Tensor, count: int, side: int) -> list[Crop]:
    """A fruit with only a box teaches that it is a tomato, and nothing of its outline."""
    fruit: list[tuple[Sample, Region]] = [(view, region) for view in views for region in view.regions]
    if not fruit:
        return []
    appeal = [
        weight * min(DETAILED_PX, *region.cover.shape) ** 1.5 * (1 if region.is_outline else 0.3)
        for view, weight in zip(views, weights.tolist(), strict=True)
        for region in view.regions
    ]
    chosen = [fruit[i] for i in torch.multinomial(torch.tensor(appeal), count, replacement=True).tolist()]
    boxes = torch.tensor([region.box for _, region in chosen], dtype=torch.float32)
    jitter = (torch.randn(count, 4) * BOX_JITTER).clamp(-0.2, 0.2) * (boxes[:, 2:] - boxes[:, :2]).repeat(1, 2)
    crops = []
    for (view, region), window in zip(chosen, crop_windows(boxes + jitter).tolist(), strict=True):
        cover = region.warp(to_crop(window, side, side), side, side) if region.is_outline else None
        crops.append(Crop(cut(view.rgb, window, side), cover, region.label))
    return crops


def decoy_crops(views: list[Sample], raw: Tensor, count: int, side: int) -> list[Crop]:
    """The finder's surest mistakes, so that the outliner learns to veto them: clutter, parts of fruit, and heaps."""
    mistakes: list[tuple[float, Sample, list[float]]] = []
    for view, heat, boxes in zip(
        views, peak_heat(raw).flatten(1).cpu(), cell_boxes(raw).flatten(1, 2).cpu(), strict=True
    ):
        sureness, cells = heat.topk(min(len(heat), len(view.regions) + count))
        truths = torch.tensor([region.box for region in view.regions] + [(-2, -2, -1, -1)], dtype=torch.float32)
        is_wrong = box_iou(boxes[cells], truths).amax(1) < MOST_DECOY_OVERLAP
        is_wrong &= (sureness > 0) & ((boxes[cells, 2:] - boxes[cells, :2]).amax(1) > SMALLEST_DECOY_PX)
        windows = crop_windows(boxes[cells[is_wrong]]).tolist()
        mistakes += [(sure, view, window) for sure, window in zip(sureness[is_wrong].tolist(), windows, strict=True)]
    surest = sorted(mistakes, key=lambda mistake: -mistake[0])[:count]
    return [Crop(cut(view.rgb, window, side)) for _, view, window in surest]
