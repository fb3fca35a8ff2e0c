"""One fruit, painted on a patch of its own."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from .paint import Patch, colour, fill, heading, mix, stroke
from .shapes import ANGLES, FruitShape
from .skins import Grid, add_light, add_marks, cut_face, drawn_skin, real_skin


@dataclass
class Fruit:
    shape: FruitShape
    centre: np.ndarray
    size_px: float
    blossom_angle: float
    is_cut: bool
    variety: int
    """Seeds the skin, so that fruit of one variety look alike."""

    def radius_towards(self, angle: float) -> float:
        turned = (angle - self.blossom_angle + np.pi) % (2 * np.pi) - np.pi
        return float(np.interp(turned, ANGLES, self.shape.radii)) * self.size_px

    def rim_point(self, angle: float) -> np.ndarray:
        return self.centre + heading(angle) * self.radius_towards(angle)


def draw_calyx(random: Generator, side: int, root: np.ndarray, size_px: float) -> tuple[np.ndarray, np.ndarray]:
    """The colour and cover of five or six sepals and a stalk."""
    cover = np.zeros((side, side), np.uint8)
    count, length = int(random.integers(5, 7)), random.uniform(0.12, 0.36) * size_px
    for angle in random.uniform(0, 7) + np.arange(count) * 2 * np.pi / count + random.normal(0, 0.25, count):
        base = heading(angle + np.pi / 2) * size_px * random.uniform(0.015, 0.045)
        fill(cover, np.array([root + base, root + heading(angle) * length * random.uniform(0.5, 1.1), root - base]))
    stalk = heading(random.uniform(0, 7)) * size_px * random.uniform(0, 0.25)
    stroke(cover, root, root + stalk, size_px * random.uniform(0.025, 0.07))
    return colour(random.uniform(0.6, 1.15), 1, 0.4) * random.uniform(25, 140), cover / np.float32(255)


def paint_fruit(random: Generator, fruit: Fruit, textures: list[np.ndarray], bench: np.ndarray) -> Patch:
    half = int(fruit.shape.radii.max() * fruit.size_px) + 3
    left, top = (int(value) - half for value in fruit.centre)
    pixels = np.arange(2 * half + 1, dtype=np.float32) + 0.5
    x, y = pixels + float(left - fruit.centre[0]), (pixels + float(top - fruit.centre[1]))[:, None]
    distance, angle = np.hypot(x, y), (np.arctan2(y, x) - fruit.blossom_angle + np.pi) % (2 * np.pi) - np.pi
    index = ((angle + np.pi) * ((len(ANGLES) - 1) / (2 * np.pi)) + 0.5).astype(np.int32)
    radii = fruit.shape.radii * fruit.size_px
    # Where the outline runs steeply across the rays, a step along a ray is a smaller step across the edge.
    slant = 1 / np.hypot(1, np.gradient(radii, ANGLES) / radii)
    cover = ((radii[index] - distance) * slant[index] + 0.5).clip(0, 1)
    reach = distance / (fruit.shape.body[index] * fruit.size_px)
    reach = np.minimum(reach, 1 - (reach - 1).clip(0, 0.3) * 0.3)
    grid = Grid(reach * np.cos(angle), reach * np.sin(angle), angle, reach)
    variety = np.random.default_rng(fruit.variety)
    if fruit.is_cut:
        skin = cut_face(variety, grid) * random.uniform(0.75, 1.1)
    else:
        is_drawn = variety.random() < 0.12 or not textures
        skin = drawn_skin(variety, grid) if is_drawn else real_skin(variety, grid, textures)
        add_marks(random, skin, grid, fruit.shape.ribs)
        add_light(random, skin, grid, bench)
        if random.random() < 0.25:
            mix(
                skin, *draw_calyx(random, len(skin), half + random.uniform(-0.3, 0.3, 2) * fruit.size_px, fruit.size_px)
            )
    return Patch(skin, cover, left, top)


def rim_calyx(random: Generator, fruit: Fruit) -> Patch:
    """What sticks out past the skin is not fruit, so this is laid on afterwards and leaves the label as it is."""
    half = int(0.45 * fruit.size_px) + 2
    root = fruit.centre + (fruit.rim_point(fruit.blossom_angle + np.pi) - fruit.centre) * random.uniform(0.8, 1.05)
    green, cover = draw_calyx(random, 2 * half, np.array([half, half]), fruit.size_px)
    return Patch(np.broadcast_to(green, (*cover.shape, 3)), cover, int(root[0]) - half, int(root[1]) - half)
