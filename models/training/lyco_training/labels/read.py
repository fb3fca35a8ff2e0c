"""Tells the formats apart."""

import json
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path

import yaml

from ..errors import InputError
from .coco import read_coco
from .masks import read_masks
from .photos import Photo, classes_of
from .via import read_via, via_entries
from .yolo import read_yolo


def read_json(path: Path) -> list[Photo]:
    content = json.loads(path.read_bytes())
    if isinstance(content, dict) and "images" in content:
        return read_coco(path, content)
    if entries := via_entries(content):
        return read_via(path, entries)
    raise InputError(f"{path} is neither COCO nor VGG Image Annotator JSON")


def read_folder(folder: Path) -> list[Photo]:
    if (folder / "masks").is_dir():
        return read_masks(folder)
    if (folder / "labels").is_dir() or any(path.is_dir() for path in folder.glob("*/labels")):
        return read_yolo(folder)
    files = sorted(path for path in folder.glob("*.json") if not path.name.startswith("."))
    if len(files) > 1:
        raise InputError(f"{folder} holds {', '.join(path.name for path in files)}. Name one of them")
    if not files:
        raise InputError(f"{folder} holds no labels: a COCO or VIA file, labels/ (YOLO) or masks/")
    return read_json(files[0])


def read_labels(path: Path) -> list[Photo]:
    if not path.exists():
        raise InputError(f"{path} does not exist")
    if path.suffix == ".zip":
        raise InputError(f"Unzip {path} first, and give its folder")
    try:
        if path.suffix in (".yaml", ".yml"):
            photos = read_yolo(path.parent)
        else:
            photos = read_folder(path) if path.is_dir() else read_json(path)
    except KeyError as error:
        raise InputError(f"{path} lacks the field {error}") from error
    except (ValueError, TypeError, AttributeError, OSError, yaml.YAMLError) as error:
        raise InputError(f"{path} cannot be read: {error}") from error
    if not photos:
        raise InputError(f"{path} holds no labelled photo")
    return photos


def renamed(photos: list[Photo], rules: list[str]) -> list[Photo]:
    """Each rule is PATTERN=NAME, and the first that matches a class renames it. An empty name drops the class."""
    pairs = [rule.partition("=") for rule in rules]
    classes = classes_of(photos)
    for pattern, equals, _ in pairs:
        if not equals or not any(fnmatchcase(name, pattern) for name in classes):
            raise InputError(f"--rename takes PATTERN=NAME, and '{pattern}' matches none of {', '.join(classes)}")
    new = {old: next((name for pattern, _, name in pairs if fnmatchcase(old, pattern)), old) for old in classes}
    return [
        replace(photo, annotations=[replace(a, label=new[a.label]) for a in photo.annotations if new[a.label]])
        for photo in photos
    ]
