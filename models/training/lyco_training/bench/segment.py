"""The whole segmentation in PyTorch and OpenCV: the reference that the station's own is compared with."""

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torchvision.ops import nms, roi_align

from .export import CROP_PX, THRESHOLDS
from .finder import SIDE_MULTIPLE, STRIDE, Finder, box_reach, peak_heat
from .outliner import CROP_MARGIN, CROP_PADDING_PX, IS_TOMATO, Outliner

# (longer side of the finder's input, largest box kept in that input). The finer pass is for small fruit only.
PASSES = ((448, float("inf")), (1152, 90.0))


def as_batch(rgb: np.ndarray) -> Tensor:
    return torch.from_numpy(np.ascontiguousarray(rgb)).permute(2, 0, 1)[None] / 255


def find_boxes(finder: Finder, rgb: np.ndarray, side: int, largest: float) -> Tensor:
    """Rows of left, top, right, bottom and heat, in pixels of the picture."""
    zoom = side / max(rgb.shape[:2])
    frame = as_batch(cv2.resize(rgb, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA))
    raw = finder(functional.pad(frame, (0, -frame.shape[3] % SIDE_MULTIPLE, 0, -frame.shape[2] % SIDE_MULTIPLE)))
    heat = peak_heat(raw)[0, 0]
    rows, columns = torch.nonzero(heat > THRESHOLDS["score"] ** 2, as_tuple=True)
    centres = (torch.stack([columns, rows], 1) + 0.5) * STRIDE
    reach = box_reach(raw)[0, :, rows, columns].T
    boxes = torch.cat([centres - reach[:, :2], centres + reach[:, 2:]], 1)
    small_enough = (reach[:, :2] + reach[:, 2:]).amax(1) < largest
    return torch.cat([boxes / zoom, heat[rows, columns, None]], 1)[small_enough]


def crop_windows(boxes: Tensor) -> Tensor:
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2
    halves = (boxes[:, 2:] - boxes[:, :2]) / 2 * CROP_MARGIN + CROP_PADDING_PX
    return torch.cat([centres - halves, centres + halves], 1)


def paste_mask(logits: Tensor, window: Tensor, height: int, width: int) -> np.ndarray:
    left, top, right, bottom = window.tolist()
    step_x, step_y = (right - left) / CROP_PX, (bottom - top) / CROP_PX
    to_picture = np.array([[step_x, 0, left + step_x / 2 - 0.5], [0, step_y, top + step_y / 2 - 0.5]])
    return cv2.warpAffine(logits.numpy(), to_picture, (width, height), borderValue=(-10,)) > 0


@torch.no_grad()
def segment(finder: Finder, outliner: Outliner, rgb: np.ndarray) -> list[np.ndarray]:
    """One full-size mask a fruit, surest first."""
    found = torch.cat([find_boxes(finder, rgb, side, largest) for side, largest in PASSES])
    found = found[nms(found[:, :4], found[:, 4], THRESHOLDS["boxOverlap"])]
    if not len(found):
        return []
    windows = crop_windows(found[:, :4])
    logits, fruit = outliner(roi_align(as_batch(rgb), [windows], CROP_PX, aligned=True))
    scores = (found[:, 4] * fruit[:, IS_TOMATO].sigmoid()).sqrt()
    taken = np.zeros(rgb.shape[:2], bool)
    masks = []
    for index in scores.argsort(descending=True):
        mask = paste_mask(logits[index, 0], windows[index], rgb.shape[0], rgb.shape[1])
        if scores[index] > THRESHOLDS["score"] and mask.any() and taken[mask].mean() < THRESHOLDS["outlineOverlap"]:
            taken |= mask
            masks.append(mask)
    return masks
