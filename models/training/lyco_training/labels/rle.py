"""COCO's run-length encoding, in a form that JSON can hold."""

from typing import Any

import numpy as np
from pycocotools import mask as coco_mask

Rle = dict[str, Any]


def encode_mask(mask: np.ndarray) -> Rle:
    rle = coco_mask.encode(np.asfortranarray(mask, np.uint8))
    return {"size": list(mask.shape), "counts": rle["counts"].decode()}


def rle_box(rle: Rle) -> list[float]:
    return coco_mask.toBbox(rle).tolist()


def decode_mask(segmentation: Rle | list[list[float]], height: int, width: int) -> np.ndarray:
    """Of polygons, a list of run lengths or a packed string of them: 0 or 1 for each pixel."""
    if isinstance(segmentation, list):
        return coco_mask.decode(coco_mask.merge(coco_mask.frPyObjects(segmentation, height, width)))
    if isinstance(segmentation["counts"], list):
        return coco_mask.decode(coco_mask.frPyObjects(segmentation, height, width))
    return coco_mask.decode(segmentation)
