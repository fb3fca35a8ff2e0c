"""Photos in memory, with their labels as masks."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from ..labels.photos import Photo, read_rgb
from ..labels.rle import decode_mask
from ..regions import Region

LONGEST_SIDE = 1600
# Below this, decoding a photo again costs less than the network's step on it.
QUICK_TO_DECODE_PX = 1024


@dataclass
class Sample:
    rgb: np.ndarray
    regions: list[Region]


def shrink(plane: np.ndarray, longest: int) -> np.ndarray:
    zoom = longest / max(plane.shape[:2])
    size = (max(1, round(plane.shape[1] * zoom)), max(1, round(plane.shape[0] * zoom)))
    return cv2.resize(plane, size, interpolation=cv2.INTER_AREA) if zoom < 1 else plane


@lru_cache(600)
def shrunk_photo(photo: Photo, longest: int) -> np.ndarray:
    """Crowds are blacked out: they are fruit, and would be learnt as background."""
    rgb = read_rgb(photo.path)
    for annotation in photo.annotations:
        if annotation.is_crowd:
            rgb[decode_mask(annotation.segmentation, photo.height, photo.width) > 0] = 0
    return shrink(rgb, longest)


@lru_cache(20_000)
def regions_of(photo: Photo, classes: tuple[str, ...], longest: int) -> list[Region]:
    regions = []
    for annotation in photo.annotations:
        if not annotation.is_crowd:
            # COCO's masks come column by column, and OpenCV would copy each to turn it.
            cover = shrink(decode_mask(annotation.segmentation, photo.height, photo.width).T * 255, longest)
            left, top, width, height = cv2.boundingRect(cover)
            patch = cover[top : top + height, left : left + width].T
            region = Region(classes.index(annotation.label), top, left, patch, is_outline=annotation.is_outline)
            regions.append(region.trimmed() if width else None)
    return [region for region in regions if region]


def load_sample(photo: Photo, classes: tuple[str, ...], longest: int = LONGEST_SIDE) -> Sample:
    is_quick = max(photo.width, photo.height) <= min(longest, QUICK_TO_DECODE_PX)
    is_quick &= not any(annotation.is_crowd for annotation in photo.annotations)
    return Sample(
        read_rgb(photo.path) if is_quick else shrunk_photo(photo, longest), regions_of(photo, classes, longest)
    )
