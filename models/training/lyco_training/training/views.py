"""Squares cut from photos at random, turned, sheared and zoomed."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.utils.data import Dataset

from ..labels.photos import Photo
from ..regions import Region
from ..scenes.paint import log_uniform
from .augment import recolour
from .recipe import Recipe
from .samples import LONGEST_SIDE, Sample, load_sample

SMALLEST_REGION_PX = 5
# The station searches a photo at whatever size makes its fruit span about this much.
FRUIT_SPAN_PX = (22, 340)
CROWDED = 25
MOST_ZOOM = 1.45


@dataclass
class Source:
    """Photos, and how often to draw on them beside other sources."""

    photos: list[Photo]
    weight: float = 1.0


def choose_zoom(random: Generator, sample: Sample, recipe: Recipe) -> float:
    zoom = recipe.side / max(sample.rgb.shape[:2])
    if recipe.augmentation == "none":
        return zoom
    zoom *= log_uniform(random, 1 / MOST_ZOOM, MOST_ZOOM)
    if recipe.augmentation != "bench" or not sample.regions:
        return zoom
    span = float(np.median([max(region.cover.shape) for region in sample.regions]))
    # Its first, coarse search sees a full tray from afar, and must not take that for one fruit.
    if len(sample.regions) > CROWDED and random.random() < 0.35:
        return min(zoom, log_uniform(random, 4, FRUIT_SPAN_PX[0]) / span)
    return float(np.clip(zoom, FRUIT_SPAN_PX[0] * random.uniform(1, 1.5) / span, FRUIT_SPAN_PX[1] / span))


def choose_window(random: Generator, sample: Sample, recipe: Recipe) -> np.ndarray:
    """The matrix that takes the photo's pixels to the view's."""
    zoom = choose_zoom(random, sample, recipe)
    linear = np.eye(2) * zoom
    if recipe.augmentation != "none":
        angle = random.uniform(-1, 1) * random.choice([0.15, np.pi])
        turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
        shear = np.eye(2) + random.uniform(-1, 1, (2, 2)) * (0.15 if recipe.augmentation == "paper" else 0.06)
        linear = turn @ shear @ np.diag(random.choice([-zoom, zoom], 2))
    size = np.array(sample.rgb.shape[1::-1])
    slack = np.maximum(0, size - 0.8 * recipe.view / zoom) / 2
    centre = size / 2 + random.uniform(-1, 1, 2) * slack
    if sample.regions and random.random() < 0.6:
        box = np.reshape(sample.regions[random.integers(len(sample.regions))].box, (2, 2))
        centre = np.clip(
            box.mean(0) + random.uniform(-0.3, 0.3, 2) * recipe.view / zoom, size / 2 - slack, size / 2 + slack
        )
    return np.hstack([linear, (recipe.view / 2 - linear @ centre)[:, None]])


def warp_region(region: Region, matrix: np.ndarray, side: int) -> Region | None:
    left, top, right, bottom = region.box
    corners = np.array([[left, top, 1], [right, top, 1], [left, bottom, 1], [right, bottom, 1]]) @ matrix.T
    first, last = (corners.min(0) - 2).clip(0, side).astype(int), (corners.max(0) + 3).clip(0, side).astype(int)
    if min(last - first) < SMALLEST_REGION_PX:
        return None
    cover = region.warp(matrix - np.c_[np.zeros((2, 2)), first], *(last - first))
    moved = replace(region, left=int(first[0]), top=int(first[1]), cover=cover).trimmed()
    return moved if moved and min(moved.cover.shape) >= SMALLEST_REGION_PX else None


def make_view(random: Generator, sample: Sample, recipe: Recipe) -> Sample:
    matrix = choose_window(random, sample, recipe)
    zoom, rgb = np.sqrt(abs(np.linalg.det(matrix[:, :2]))), sample.rgb
    if zoom < 0.55:  # A warp only interpolates, so it would alias.
        rgb = cv2.GaussianBlur(rgb, (0, 0), 0.35 / zoom)
    # Black surrounds a photo in the station too; from afar, though, most of the view is more bench.
    surround = cv2.mean(rgb[:: len(rgb) - 1 or 1]) if zoom * max(rgb.shape) < 0.7 * recipe.view else (0, 0, 0)
    view = cv2.warpAffine(rgb, matrix, (recipe.view, recipe.view), borderValue=surround)
    view = recolour(random, view, recipe.augmentation)
    return Sample(view, [moved for region in sample.regions if (moved := warp_region(region, matrix, recipe.view))])


class Batches(Dataset):
    """A step's batch depends on the seed and the step alone, so a resumed run sees what an unbroken one would."""

    def __init__(self, sources: list[Source], classes: tuple[str, ...], recipe: Recipe) -> None:
        self.sources, self.classes, self.recipe = sources, classes, recipe
        weights = np.array([source.weight for source in sources])
        self.shares = weights / weights.sum()
        # Only bench views zoom in on small fruit. For the rest, more pixels than they show would only cost time.
        self.longest = LONGEST_SIDE if recipe.augmentation == "bench" else round(recipe.side * MOST_ZOOM)

    def __getitem__(self, step: int) -> list[Sample]:
        random = np.random.default_rng([self.recipe.seed, step])
        views = []
        for choice in random.choice(len(self.sources), self.recipe.batch, p=self.shares):
            photos = self.sources[choice].photos
            sample = load_sample(photos[random.integers(len(photos))], self.classes, self.longest)
            views.append(make_view(random, sample, self.recipe))
        return views


def as_tensor(pictures: list[np.ndarray], device: torch.device) -> Tensor:
    """RGB in 0..1, channels last in memory, which is the faster layout for convolutions."""
    return torch.from_numpy(np.stack(pictures)).to(device).permute(0, 3, 1, 2) / 255
