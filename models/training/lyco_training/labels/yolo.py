"""YOLO: images/ beside labels/, with one text file a photo and one box or polygon a line."""

from pathlib import Path

import yaml

from ..errors import InputError
from .photos import Annotation, Photo, boxed, open_photo, outlined, photos_under

# Exporters round, and some let a shape run a little past the photo's edge.
SLACK = 0.1


def class_names(folder: Path) -> dict[int, str] | None:
    for place in (folder, folder / "labels", folder.parent):
        for path in sorted([*place.glob("*.yaml"), *place.glob("*.yml")]):
            content = yaml.safe_load(path.read_bytes())
            if names := isinstance(content, dict) and content.get("names"):
                return {
                    int(i): str(name) for i, name in (names.items() if isinstance(names, dict) else enumerate(names))
                }
        if (place / "classes.txt").is_file():
            return dict(enumerate(map(str.strip, (place / "classes.txt").read_text("utf-8-sig").splitlines())))
    return None


def read_line(line: str, names: dict[int, str] | None, photo: Photo) -> Annotation:
    number, *shares = (float(word) for word in line.split())
    if names is not None and number not in names:
        raise ValueError(f"class {number:g} has no name")
    if not all(-SLACK <= share <= 1 + SLACK for share in shares):
        raise ValueError("coordinates must be shares of the photo, from 0 to 1")
    label = f"class {number:g}" if names is None else names[int(number)]
    values = [share * (photo.height if i % 2 else photo.width) for i, share in enumerate(shares)]
    if len(values) == 4:
        x, y, width, height = values
        return boxed(label, x - width / 2, y - height / 2, width, height)
    return outlined(label, [values])


def label_file(photo: Path, folder: Path) -> Path:
    parts = ["labels" if part == "images" else part for part in photo.relative_to(folder).parts]
    return folder.joinpath(*parts).with_suffix(".txt")


def read_yolo(folder: Path) -> list[Photo]:
    """As in YOLO itself, a photo with no label file shows nothing to find."""
    names, photos = class_names(folder), []
    for path in photos_under(folder):
        if "images" not in path.relative_to(folder).parts:
            continue
        photo, labels = open_photo(path), label_file(path, folder)
        for number, line in enumerate(labels.read_text("utf-8-sig").splitlines() if labels.is_file() else [], 1):
            try:
                photo.annotations += [read_line(line, names, photo)] if line.strip() else []
            except ValueError as error:
                raise InputError(f"{labels}, line {number}: {error}") from error
        photos.append(photo)
    return photos
