"""Labelled photos, whichever format they came in."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from PIL import ExifTags, Image, ImageOps

from ..errors import InputError
from .rle import Rle

PHOTO_SUFFIXES = (".jpg", ".jpeg", ".png", ".webp", ".tif", ".tiff", ".bmp")
# EXIF orientations from this one up swap width and height.
FIRST_SIDEWAYS = 5


@dataclass(frozen=True)
class Annotation:
    label: str
    segmentation: Rle | list[list[float]]
    """As in COCO: run lengths, or polygons of x, y, x, y… in pixels."""
    is_outline: bool = True
    """False where only a box was drawn, and the segmentation is the ellipse inside it."""
    is_crowd: bool = False


@dataclass(eq=False)
class Photo:
    path: Path
    width: int
    height: int
    annotations: list[Annotation] = field(default_factory=list)
    lot: str | None = None


def classes_of(photos: Iterable[Photo]) -> list[str]:
    return sorted({annotation.label for photo in photos for annotation in photo.annotations})


def photos_under(folder: Path) -> list[Path]:
    return sorted(p for p in folder.rglob("*") if p.suffix.lower() in PHOTO_SUFFIXES and not p.name.startswith("."))


def open_photo(path: Path) -> Photo:
    """Reads only the header. Sizes are of the upright photo, as labelling tools and Lyco show it."""
    try:
        with Image.open(path) as image:
            is_sideways = image.getexif().get(ExifTags.Base.Orientation, 1) >= FIRST_SIDEWAYS
            return Photo(path, *(image.size[::-1] if is_sideways else image.size))
    except (OSError, Image.DecompressionBombError) as error:
        raise InputError(f"{path} cannot be read as a photo: {error}") from error


def read_rgb(path: Path) -> np.ndarray:
    try:
        with Image.open(path) as image:
            return np.array(ImageOps.exif_transpose(image).convert("RGB"))
    except OSError as error:
        raise InputError(f"{path} cannot be read as a photo: {error}") from error


def ellipse(x: float, y: float, radius_x: float, radius_y: float, tilt: float = 0) -> list[float]:
    angles = np.linspace(0, 2 * np.pi, 48, endpoint=False)
    points = (radius_x * np.cos(angles) + 1j * radius_y * np.sin(angles)) * np.exp(1j * tilt) + complex(x, y)
    return np.stack([points.real, points.imag], 1).ravel().tolist()


def boxed(label: str, left: float, top: float, width: float, height: float) -> Annotation:
    return Annotation(label, [ellipse(left + width / 2, top + height / 2, width / 2, height / 2)], is_outline=False)


def outlined(label: str, polygons: list[list[float]], is_crowd: bool = False) -> Annotation:
    if any(len(points) < 6 or len(points) % 2 or not np.isfinite(points).all() for points in polygons):
        raise ValueError("a polygon needs three or more points, each an x and a y")
    return Annotation(label, polygons, is_crowd=is_crowd)


class PhotoFinder:
    """Label files name photos from wherever they lay when labelled, so they are looked for beside the labels."""

    def __init__(self, labels: Path) -> None:
        self.labels = labels
        self.by_name: dict[str, list[Path]] | None = None

    def find(self, name: str) -> Path:
        relative = Path(name.replace("\\", "/"))
        here = self.labels.parent
        # Laboro Tomato keeps annotations/train.json beside train/.
        for folder in (here, here / "images", here / self.labels.stem, here.parent / self.labels.stem):
            if (folder / relative).is_file():
                return folder / relative
        if self.by_name is None:
            self.by_name = {}
            for path in photos_under(here):
                self.by_name.setdefault(path.name, []).append(path)
        matches = self.by_name.get(relative.name, [])
        if len(matches) != 1:
            count = f"{len(matches)} photos of that name lie" if matches else "no photo of that name lies"
            raise InputError(f"{self.labels} names {name}, but {count} under {here}")
        return matches[0]
