"""Class masks: images/ beside masks/, with one PNG a photo in which each class has its own number or colour."""

from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from ..errors import InputError
from .photos import Annotation, Photo, open_photo, photos_under
from .rle import encode_mask

MOST_CLASSES = 64
SMALLEST_REGION_PX = 16


def class_names(folder: Path) -> dict[int, str]:
    """classes.txt has lines of `VALUE NAME`, where the value is a number or a colour such as #ff0000."""
    path, names = folder / "classes.txt", {}
    for line in path.read_text("utf-8-sig").splitlines() if path.is_file() else []:
        if line.strip():
            value, _, name = line.strip().partition(" ")
            if not name or not (value.isdecimal() or value.startswith("#")):
                raise InputError(f"{path} needs lines such as '1 tomato' or '#ff0000 tomato', and not '{line}'")
            names[int(value[1:], 16) if value.startswith("#") else int(value)] = name.strip()
    return names


def read_values(path: Path) -> np.ndarray:
    """Each pixel's number, or its colour as one number. Black and transparent pixels are zero."""
    with Image.open(path) as image:
        if len(image.getbands()) == 1:
            return np.asarray(image).astype(np.int32)
        rgba = np.asarray(image.convert("RGBA")).astype(np.int32)
    return (rgba[..., 0] << 16 | rgba[..., 1] << 8 | rgba[..., 2]) * (rgba[..., 3] > 0)


def read_regions(path: Path, photo: Photo, names: dict[int, str]) -> list[Annotation]:
    values = read_values(path)
    if values.shape != (photo.height, photo.width):
        raise InputError(f"{path} is not the size of its photo, {photo.width}×{photo.height} px")
    present = [int(value) for value in np.unique(values) if value]
    if len(present) > MOST_CLASSES:
        raise InputError(f"{path} has {len(present)} colours. Save masks as PNG, without smoothed edges")
    annotations = []
    for value in present:
        shown = f"#{value:06x}" if value > 255 else str(value)
        if names and value not in names:
            raise InputError(f"{path} has the value {shown}, which classes.txt does not name")
        count, pieces, stats, _ = cv2.connectedComponentsWithStats((values == value).astype(np.uint8))
        large = [piece for piece in range(1, count) if stats[piece, cv2.CC_STAT_AREA] >= SMALLEST_REGION_PX]
        annotations += [Annotation(names.get(value, f"class {shown}"), encode_mask(pieces == piece)) for piece in large]
    return annotations


def read_masks(folder: Path) -> list[Photo]:
    names, photos = class_names(folder), []
    for path in photos_under(folder / "images"):
        mask = (folder / "masks" / path.relative_to(folder / "images")).with_suffix(".png")
        if not mask.is_file():
            raise InputError(f"{path} has no mask at {mask}")
        photo = open_photo(path)
        photo.annotations = read_regions(mask, photo, names)
        photos.append(photo)
    return photos
