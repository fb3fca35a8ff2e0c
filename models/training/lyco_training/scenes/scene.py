"""Lays fruit, their shadows and hands on a bench."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from .clutter import add_clutter, dish, place
from .fruit import Fruit, paint_fruit, rim_calyx
from .hands import reach_in
from .paint import Patch, colour, heading, log_uniform, soften
from .shapes import draw_shape
from .surfaces import surface

SIDE = 512
# A fruit of which less shows than this is not labelled.
LEAST_VISIBLE = 0.15


@dataclass
class Placed:
    fruit: Fruit
    mask: np.ndarray
    is_occluded: bool


def collides(fruit: Fruit, others: list[Fruit], centres: np.ndarray, closest: float) -> bool:
    offsets = centres - fruit.centre
    distances = np.hypot(*offsets.T)
    for i in np.flatnonzero(distances < 1.6 * fruit.size_px):
        angle = np.arctan2(offsets[i, 1], offsets[i, 0])
        if distances[i] < closest * (fruit.radius_towards(angle) + others[i].radius_towards(angle + np.pi)):
            return True
    return False


def scatter(random: Generator, side: int) -> list[Fruit]:
    """A few fruit of one sort, many of them touching; or a full tray of small ones; or none."""
    is_tray = random.random() < 0.17
    size = log_uniform(random, 20, 60) if is_tray else log_uniform(random, 30, 400) * side / SIDE
    tries = (
        random.integers(50, 260) if is_tray else int(random.uniform(0, min(24, 1.5 + (0.6 * side / size) ** 2)) + 0.85)
    )
    cut_share = random.choice([0, 0.5, 1], p=[0.76, 0.08, 0.16])
    closest = random.uniform(0.92, 1.02) if random.random() < 0.75 else random.uniform(0.72, 0.92)
    varieties = random.integers(2**31, size=random.choice([1, 3, 100]))
    fruits: list[Fruit] = []
    centres = np.zeros((0, 2))
    for _ in range(tries):
        is_cut = random.random() < cut_share
        shape = draw_shape(random, is_cut, is_round=is_tray and size < 40)
        margin = min(0.4 * size, 0.4 * side)
        centre = random.uniform(margin, side - margin, 2)
        size_px, blossom_angle = size * random.uniform(0.8, 1.2), random.uniform(0, 2 * np.pi)
        fruit = Fruit(shape, centre, size_px, blossom_angle, is_cut, random.choice(varieties))
        if fruits and random.random() < (0.95 if is_tray else 0.55):
            other, angle = fruits[random.integers(len(fruits))], random.uniform(0, 2 * np.pi)
            apart = other.radius_towards(angle) + fruit.radius_towards(angle + np.pi)
            fruit.centre = other.centre + heading(angle) * apart * (closest + random.uniform(0.001, 0.06))
        if fruit.centre.min() > 0 and fruit.centre.max() < side and not collides(fruit, fruits, centres, closest):
            fruits.append(fruit)
            centres = np.vstack([centres, fruit.centre])
    return fruits


def pack(random: Generator, side: int) -> list[Fruit]:
    """A full box or bowl, which from afar has the outline of one large fruit."""
    pitch, turn = log_uniform(random, 20, 56), random.uniform(0, np.pi)
    reach = random.uniform(0.2, 0.46, 2) * min(side, 20 * pitch)
    stagger, squareness = random.choice([0, 0.5], p=[0.3, 0.7]), random.choice([2, 8])
    varieties, fruits = random.integers(2**31, size=random.choice([1, 3, 100])), []
    for row, column in np.mgrid[-11:12, -11:12].reshape(2, -1).T:
        place = np.array([column + row % 2 * stagger, row * (0.87 if stagger else 1)]) * pitch
        if (np.abs(place / reach) ** squareness).sum() < 1:
            centre = side / 2 + heading(turn) * place[0] + heading(turn + np.pi / 2) * place[1]
            centre = (centre + random.normal(0, 0.04 * pitch, 2)).clip(0, side - 1)
            shape, size_px = draw_shape(random, is_cut=False, is_round=True), pitch * random.uniform(0.92, 1.1)
            fruits.append(Fruit(shape, centre, size_px, random.uniform(0, 2 * np.pi), False, random.choice(varieties)))
    return [fruits[i] for i in random.permutation(len(fruits))]


def cover_of(patches: list[Patch], side: int, offset: np.ndarray) -> np.ndarray:
    cover = np.zeros((side, side), np.float32)
    for patch in patches:
        there, here = patch.within(cover.shape, offset.tolist())
        np.maximum(cover[there], patch.cover[here], out=cover[there])
    return cover


def cast_shadows(random: Generator, scene: np.ndarray, patches: list[Patch], size_px: float) -> None:
    """From one lamp or two. Light that has bounced off a fruit, or passed through it, tints its shadow."""
    skin = np.mean([patch.rgb[len(patch.rgb) // 2, len(patch.rgb) // 3] for patch in patches], 0) + 1
    for _ in range(random.integers(1, 3)):
        offset = random.normal(0, random.choice([0.04, 0.1, 0.22]), 2) * size_px
        shadow = soften(cover_of(patches, len(scene), offset), size_px * random.uniform(0.1, 0.55) ** 2)
        tint = 1 - skin / skin.max() * (random.uniform(0.2, 0.75) if random.random() < 0.4 else 0)
        scene *= 1 - shadow[..., None] * (tint * colour(*random.uniform(0.93, 1, 3)) * random.uniform(0, 0.75))
    if random.random() < 0.5:  # the dark line where a fruit meets the bench
        contact = soften(cover_of(patches, len(scene), random.normal(0, 0.02, 2) * size_px), size_px * 0.05)
        scene *= 1 - contact[..., None] * random.uniform(0.2, 0.8)
    if random.random() < 0.15:  # a reflection in steel or a wet plate
        offset, strength = heading(random.uniform(0, 7)) * size_px * random.uniform(0.2, 0.8), random.uniform(0.1, 0.3)
        for patch in patches:
            faint = soften(patch.cover, size_px * 0.06) * strength
            Patch(patch.rgb, faint, patch.left + int(offset[0]), patch.top + int(offset[1])).lay_on(scene)


def compose_scene(
    random: Generator, textures: list[np.ndarray], side: int, is_packed: bool
) -> tuple[np.ndarray, list[Placed]]:
    scene = surface(random, side).astype(np.float32)
    add_clutter(random, scene)
    fruits = pack(random, side) if is_packed else scatter(random, side)
    if len(fruits) == 1 and random.random() < 0.35:
        place(random, scene, dish(random), fruits[0].centre + random.normal(0, 15, 2))
    patches = [paint_fruit(random, f, textures, scene[int(f.centre[1]), int(f.centre[0])].copy()) for f in fruits]
    size_px = fruits[0].size_px if fruits else log_uniform(random, 30, 150)
    if patches:
        cast_shadows(random, scene, patches, size_px)
    owners = np.zeros((side, side), np.int16)
    for number, patch in enumerate(patches, 1):
        patch.lay_on(scene)
        there, here = patch.within(scene.shape)
        owners[there][patch.cover[here] > 0.5] = number
    for fruit in fruits:
        if random.random() < 0.18:
            rim_calyx(random, fruit).lay_on(scene)
    if random.random() < (0.22 if fruits else 0.7):
        hand = reach_in(random, side, size_px)
        scene *= 1 - soften(cover_of([hand], side, random.normal(0, 14, 2)), 21)[..., None] * random.uniform(0, 0.5)
        hand.lay_on(scene)
        owners[hand.cover > 0.5] = 0
    placed = []
    for number, (fruit, patch) in enumerate(zip(fruits, patches, strict=True), 1):
        mask = owners == number
        visible = np.count_nonzero(mask) / np.count_nonzero(patch.cover > 0.5)
        if visible > LEAST_VISIBLE:
            placed.append(Placed(fruit, mask, bool(visible < 0.995)))
    return scene.clip(0, 255).astype(np.uint8), placed
