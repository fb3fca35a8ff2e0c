"""The whole segmentation in PyTorch and OpenCV. It scores checkpoints, and the station's own is compared with it."""

from dataclasses import replace

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torchvision.ops import nms

from ..regions import Region, paste
from ..training.recipe import Recipe
from ..training.views import as_tensor
from .crops import cut
from .finder import BOX_CHANNELS, SIDE_MULTIPLE, cell_boxes, peak_heat
from .outliner import IS_TOMATO, OWN_IOU, crop_windows

BOX_OVERLAP = 0.6
OUTLINE_OVERLAP = 0.5
# On a bench, a second and finer pass looks for small fruit only: its side, and the largest box kept in its input.
FINE_PASS = (1152, 90.0)
MOST_FRUIT = 1000
CROPS_AT_ONCE = 32


def find_boxes(finder: nn.Module, rgb: np.ndarray, side: int, largest: float, weakest: float) -> Tensor:
    """Rows of left, top, right and bottom in pixels of the picture, heat, and each class's probability."""
    zoom = side / max(rgb.shape[:2])
    resized = cv2.resize(rgb, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_LINEAR)
    frame = as_tensor([resized], next(finder.parameters()).device)
    raw = finder(functional.pad(frame, (0, -frame.shape[3] % SIDE_MULTIPLE, 0, -frame.shape[2] % SIDE_MULTIPLE))).cpu()
    heat, boxes = peak_heat(raw)[0, 0], cell_boxes(raw)[0]
    kept = (heat > weakest) & ((boxes[..., 2:] - boxes[..., :2]).amax(-1) < largest)
    return torch.cat([boxes[kept] / zoom, heat[kept][:, None], raw[0, BOX_CHANNELS:, kept].T.softmax(1)], 1)


def without_covered(regions: list[Region], shape: tuple[int, ...]) -> list[Region]:
    """Drops what lies mostly on surer regions of any class."""
    taken, kept = np.zeros(shape[:2], bool), []
    for region in sorted(regions, key=lambda region: -region.score):
        left, top, right, bottom = region.box
        under, inside = taken[top:bottom, left:right], region.cover > 127
        if under[inside].mean() < OUTLINE_OVERLAP:
            under |= inside
            kept.append(region)
    return kept


def outline(outliner: nn.Module, rgb: np.ndarray, found: Tensor, crop: int, floor: float) -> list[Region]:
    windows = crop_windows(found[:, :4]).tolist()
    crops = as_tensor([cut(rgb, window, crop) for window in windows], next(outliner.parameters()).device)
    logits, verdicts, classes = (output.cpu() for output in outliner(crops))
    scores = (found[:, 4] * verdicts[:, IS_TOMATO].sigmoid()).sqrt()
    shares = (found[:, BOX_CHANNELS:] + classes.softmax(1)) / 2
    # Among leaves outlines vary in quality, so fruit are ranked by the outliner's own estimate of that as well.
    ranks = scores * (verdicts[:, OWN_IOU].sigmoid() if classes.shape[1] > 1 else 1)
    regions = []
    for i in torch.nonzero(scores > floor)[:, 0].tolist():
        if region := paste(logits[i].numpy(), windows[i], rgb.shape, int(shares[i].argmax()), float(ranks[i])):
            regions.append(replace(region, shares=tuple(shares[i].tolist())))
    return regions


@torch.no_grad()
def segment(finder: nn.Module, outliner: nn.Module, recipe: Recipe, rgb: np.ndarray, floor: float) -> list[Region]:
    passes = [(recipe.side, float("inf")), *([] if recipe.one_size else [FINE_PASS])]
    # The score is a geometric mean, so a weaker centre than this cannot reach the floor.
    found = torch.cat([find_boxes(finder, rgb, side, largest, floor**2) for side, largest in passes])
    found = found[nms(found[:, :4], found[:, 4], BOX_OVERLAP)[:MOST_FRUIT]]
    batches = found.split(CROPS_AT_ONCE) if len(found) else ()
    return without_covered(
        [r for batch in batches for r in outline(outliner, rgb, batch, recipe.crop, floor)], rgb.shape
    )
