"""COCO: polygons, run lengths or boxes. Laboro Tomato and the station's own export are in this format."""

import json
import os
from pathlib import Path
from typing import Any

from pycocotools import mask as coco_mask

from .photos import Annotation, Photo, PhotoFinder, boxed, classes_of, open_photo, outlined
from .rle import decode_mask, encode_mask, rle_box


def read_annotation(entry: dict[str, Any], label: str, photo: Photo) -> Annotation:
    segmentation, is_crowd = entry.get("segmentation"), bool(entry.get("iscrowd"))
    if not segmentation:
        return boxed(label, *entry["bbox"])
    if isinstance(segmentation, list):
        return outlined(label, segmentation, is_crowd)
    counts, pixels = segmentation["counts"], photo.width * photo.height
    if segmentation["size"] != [photo.height, photo.width] or (isinstance(counts, list) and sum(counts) != pixels):
        raise ValueError(f"a mask of {photo.path.name} is not the size of its photo")
    return Annotation(label, segmentation, is_crowd=is_crowd)


def read_coco(path: Path, coco: dict[str, Any]) -> list[Photo]:
    finder = PhotoFinder(path)
    names = {category["id"]: str(category["name"] or "").strip() for category in coco["categories"]}
    if not all(names.values()):
        raise ValueError("a category has no name")
    photos = {}
    for image in coco["images"]:
        photo = open_photo(finder.find(image["file_name"]))
        labelled = (image.get("width", photo.width), image.get("height", photo.height))
        if labelled != (photo.width, photo.height):
            sizes = f"{labelled[0]}×{labelled[1]} px, but is {photo.width}×{photo.height} px when upright"
            raise ValueError(f"{photo.path.name} was labelled at {sizes}")
        if image["id"] in photos:
            raise ValueError(f"two images have the id {image['id']}")
        photo.lot = image.get("lot")
        photos[image["id"]] = photo
    for entry in coco["annotations"]:
        if entry["image_id"] not in photos or entry["category_id"] not in names:
            raise ValueError(f"annotation {entry.get('id')} belongs to an image or a category that is not listed")
        photo = photos[entry["image_id"]]
        photo.annotations.append(read_annotation(entry, names[entry["category_id"]], photo))
    return list(photos.values())


def describe(annotation: Annotation, photo: Photo) -> dict[str, Any]:
    rle = encode_mask(decode_mask(annotation.segmentation, photo.height, photo.width))
    entry = {"bbox": rle_box(rle), "area": int(coco_mask.area(rle)), "iscrowd": int(annotation.is_crowd)}
    return {**entry, "segmentation": annotation.segmentation} if annotation.is_outline else entry


def write_coco(photos: list[Photo], path: Path) -> None:
    """The photos stay where they are, and are named from the folder of `path`."""
    path.parent.mkdir(parents=True, exist_ok=True)
    ids = {name: number for number, name in enumerate(classes_of(photos), 1)}
    images: list[dict[str, Any]] = []
    annotations: list[dict[str, Any]] = []
    for number, photo in enumerate(photos, 1):
        name = Path(os.path.relpath(photo.path.resolve(), path.parent.resolve())).as_posix()
        images.append({"id": number, "file_name": name, "width": photo.width, "height": photo.height})
        for annotation in photo.annotations:
            entry = {"id": len(annotations) + 1, "image_id": number, "category_id": ids[annotation.label]}
            annotations.append(entry | describe(annotation, photo))
    categories = [{"id": number, "name": name} for name, number in ids.items()]
    path.write_text(json.dumps({"images": images, "annotations": annotations, "categories": categories}))
