"""VGG Image Annotator 1 and 2: a saved project, or its exported annotations."""

from pathlib import Path
from typing import Any

from .photos import Annotation, Photo, PhotoFinder, boxed, ellipse, open_photo, outlined

UNNAMED = "tomato"
CLASS_ATTRIBUTES = ("class", "label", "name", "type", "category")


def label_of(attributes: dict[str, Any]) -> str:
    """VIA has no classes, only attributes that the user names. A checkbox's value is the set of ticked names."""
    filled = {key.lower(): value for key, value in attributes.items() if value}
    keys = [key for key in CLASS_ATTRIBUTES if key in filled][:1] or list(filled)
    if len(keys) > 1:
        raise ValueError(f"a region has the attributes {', '.join(keys)}; name the one that holds its class 'class'")
    if not keys:
        return UNNAMED
    value = filled[keys[0]]
    return "+".join(name for name, ticked in value.items() if ticked) if isinstance(value, dict) else str(value).strip()


def read_region(region: dict[str, Any]) -> Annotation:
    shape, label = region["shape_attributes"], label_of(region.get("region_attributes", {}))
    for key, value in shape.items():
        if key != "name" and not isinstance(value, int | float | list):
            raise ValueError(f"a region's {key} is {value!r}, which is not a number")
    match shape["name"]:
        case "polygon" | "polyline":
            points = zip(shape["all_points_x"], shape["all_points_y"], strict=True)
            return outlined(label, [[value for point in points for value in point]])
        case "circle":
            return outlined(label, [ellipse(shape["cx"], shape["cy"], shape["r"], shape["r"])])
        case "ellipse":
            return outlined(label, [ellipse(shape["cx"], shape["cy"], shape["rx"], shape["ry"], shape.get("theta", 0))])
        case "rect":
            return boxed(label, shape["x"], shape["y"], shape["width"], shape["height"])
    raise ValueError(f"a region is a {shape['name']}, which has no area")


def via_entries(content: Any) -> list[dict[str, Any]]:  # noqa: ANN401
    """Empty if the content is not VIA's."""
    entries = list(content.get("_via_img_metadata", content).values()) if isinstance(content, dict) else []
    return entries if all(isinstance(entry, dict) and "regions" in entry for entry in entries) else []


def read_via(path: Path, entries: list[dict[str, Any]]) -> list[Photo]:
    """VIA lists every photo that was loaded, so one with no region is taken as not labelled yet, and left out."""
    finder, photos = PhotoFinder(path), []
    for entry in entries:
        regions = entry["regions"].values() if isinstance(entry["regions"], dict) else entry["regions"]
        if regions:
            photo = open_photo(finder.find(entry["filename"]))
            photo.annotations = [read_region(region) for region in regions]
            photos.append(photo)
    return photos
