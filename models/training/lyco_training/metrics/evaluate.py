"""Scores a network on labelled photos."""

from dataclasses import dataclass

import cv2
import numpy as np
from tqdm import tqdm

from ..errors import InputError
from ..labels.photos import Photo, classes_of, read_rgb
from ..labels.rle import decode_mask, encode_mask
from ..regions import Region, class_map
from ..segmenter import Segmenter
from ..training.samples import regions_of
from .average_precision import AveragePrecision
from .pixels import PixelScores


@dataclass
class Scores:
    """Each is None where the labels cannot tell it. Means are over the classes, without the background."""

    photos: int
    exact_count: float
    mean_iou: float | None
    mean_dice: float | None
    auc: float | None
    box_ap: float | None
    box_ap50: float | None
    mask_ap: float | None
    mask_ap50: float | None
    class_iou: dict[str, float | None]
    class_dice: dict[str, float | None]


def known_mean(values: np.ndarray) -> float | None:
    return None if np.isnan(values).all() else float(np.nanmean(values))


def score_planes(regions: list[Region], classes: int, shape: tuple[int, ...]) -> np.ndarray:
    """A network of instances has no probability for each pixel, so each instance's score stands for it."""
    planes = np.zeros((classes, *shape[:2]), np.float32)
    for region in sorted(regions, key=lambda region: region.score):
        left, top, right, bottom = region.box
        planes[region.label, top:bottom, left:right][region.cover > 127] = region.score
    return planes


def lies_in(region: Region, crowds: list[np.ndarray]) -> bool:
    return any(crowd[region.mask(crowd.shape)].mean() >= 0.5 for crowd in crowds)


def label_names(model: Segmenter, photos: list[Photo]) -> tuple[str, ...]:
    """The labels' name for each of the model's classes. One class and one kind of label need not share a name."""
    labelled = classes_of(photos)
    if len(labelled) == len(model.classes) == 1:
        return (labelled[0],)
    if unknown := [name for name in labelled if name not in model.classes]:
        lacking = f"The labels have classes that the network lacks: {', '.join(unknown)}"
        raise InputError(f"{lacking}. Its own are: {', '.join(model.classes)}. Match them with --rename PATTERN=NAME")
    return model.classes


def evaluate(model: Segmenter, photos: list[Photo]) -> Scores:
    names = label_names(model, photos)
    pixels, precision, exact = PixelScores(len(names)), AveragePrecision(len(names)), 0
    has_outlines = all(annotation.is_outline for photo in photos for annotation in photo.annotations)
    model.eval()
    for photo in tqdm(photos, "Evaluating", unit="photo", leave=False, disable=None):
        shape = (photo.height, photo.width)
        prediction = model.predict(read_rgb(photo.path), model.recipe.score)
        truths = regions_of(photo, names, max(shape))
        crowds = [decode_mask(each.segmentation, *shape) for each in photo.annotations if each.is_crowd]
        exact += sum(not lies_in(region, crowds) for region in prediction.regions) == len(truths)
        precision.add_photo(*shape)
        for annotation in photo.annotations:
            rle = encode_mask(decode_mask(annotation.segmentation, *shape))
            precision.add_truth(names.index(annotation.label), rle, annotation.is_crowd)
        for region in prediction.regions:
            # As detectors do for COCO's AP, a region is entered in each class that it may be of.
            rle = encode_mask(region.mask(shape))
            for label, share in enumerate(region.shares) if region.shares else [(region.label, 1)]:
                precision.add_guess(label, rle, region.score * share)
        if has_outlines:
            truth, planes = class_map(truths, shape), prediction.probabilities
            planes = score_planes(prediction.regions, len(names), shape) if planes is None else planes
            pixels.add_classes(truth, class_map(prediction.regions, shape))
            pixels.add_probabilities(
                cv2.resize(truth, planes.shape[:0:-1], interpolation=cv2.INTER_NEAREST_EXACT), planes
            )

    def by_class(values: np.ndarray) -> dict[str, float | None]:
        return {name: known_mean(value) for name, value in zip(model.classes, values, strict=True)}

    return Scores(
        len(photos),
        exact / len(photos),
        known_mean(pixels.iou()),
        known_mean(pixels.dice()),
        known_mean(pixels.auc()),
        *precision.result("bbox"),
        *(precision.result("segm") if has_outlines else (None, None)),
        class_iou=by_class(pixels.iou()),
        class_dice=by_class(pixels.dice()),
    )
