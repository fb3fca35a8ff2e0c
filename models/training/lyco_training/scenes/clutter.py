"""What lies on a bench besides fruit. None of it is labelled, so the networks learn to pass it over."""

import string
from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from .paint import Patch, any_colour, colour, grey, log_uniform, ripple, soften, stroke
from .surfaces import surface

# Each returns an RGB picture and its cover.
Thing = tuple[np.ndarray, np.ndarray]
INK = (25, 25, 25)


def sheet(paper: np.ndarray, height: int, width: int) -> np.ndarray:
    return np.tile(paper.clip(0, 255).astype(np.uint8), (height, width, 1))


def opaque(rgb: np.ndarray) -> Thing:
    return rgb, np.ones(rgb.shape[:2], np.float32)


def radii(side: int) -> np.ndarray:
    axis = np.linspace(-1, 1, side, dtype=np.float32)
    return np.hypot(axis, axis[:, None])


def disc(rgb: np.ndarray) -> Thing:
    return rgb, ((1 - radii(len(rgb))) * len(rgb) / 2).clip(0, 1)


def write(random: Generator, rgb: np.ndarray, corner: tuple[int, int], size: float) -> None:
    text = "".join(random.choice(list(string.ascii_uppercase + string.digits + "  -"), 14))
    cv2.putText(rgb, text, corner, cv2.FONT_HERSHEY_SIMPLEX, size, INK, 1, cv2.LINE_AA)


def dish(random: Generator) -> Thing:
    """A plate, or a cup with a rim of another colour."""
    side = int(random.integers(110, 460))
    reach = radii(side)
    rings = np.interp(reach, [0, *np.sort(random.uniform(0.55, 1, 5))], random.uniform(0.75, 1.08, 6))
    rgb = rings.astype(np.float32)[..., None] * (grey(random, 120) if random.random() < 0.75 else any_colour(random))
    if random.random() < 0.4:
        rgb[reach > random.uniform(0.78, 0.95)] = colour(1, *random.uniform(0.3, 0.8, 2)) * random.uniform(70, 220)
    return disc(rgb)


def board(random: Generator) -> Thing:
    return opaque(surface(random, 256)[: random.integers(40, 256)])


def colour_card(random: Generator) -> Thing:
    cell = int(random.integers(10, 60))
    rgb = random.integers(10, 250, (4, 6, 3)).astype(np.uint8).repeat(cell, 0).repeat(cell, 1)
    for offset in range(cell // 8 + 1):
        rgb[offset::cell] = rgb[:, offset::cell] = INK
    return opaque(rgb)


def square_code(random: Generator) -> Thing:
    cells, cell = random.integers(6, 24), random.integers(2, 9)
    return opaque((random.integers(0, 2, (cells, cells, 1)) * colour(230, 230, 230)).repeat(cell, 0).repeat(cell, 1))


def label(random: Generator) -> Thing:
    """White, or as bright as the tags that breeders tie on: red, orange, yellow, green."""
    bright = colour(random.uniform(120, 255), random.uniform(20, 230), random.uniform(10, 110))
    height, width = int(random.integers(24, 110)), int(random.integers(50, 190))
    rgb = sheet(grey(random, 190) if random.random() < 0.4 else bright, height, width)
    for row in range(14, height, int(random.integers(14, 50))):
        write(random, rgb, (4, row), random.uniform(0.3, 0.6))
    if random.random() < 0.4:  # a bar code
        rgb[height // 2 : -3, np.flatnonzero(random.random(width - 10) < 0.45) + 5] = INK
    return opaque(rgb)


def ruler(random: Generator) -> Thing:
    height, pitch = int(random.integers(18, 70)), int(random.integers(3, 8))
    rgb = sheet(grey(random, 130) if random.random() < 0.5 else any_colour(random), height, 480)
    rgb[: height // 4, ::pitch] = rgb[: height // 2, :: pitch * 5] = INK
    write(random, rgb, (5, height - 3), height / 80)
    return opaque(rgb)


def dotted_mat(random: Generator) -> Thing:
    """Lyco's calibration mat: 17 by 11 dots, 7 mm wide and 15 mm apart."""
    pitch = int(log_uniform(random, 10, 48))
    dot = ((radii(pitch) - 7 / 15) * pitch / 2).clip(random.uniform(0.05, 0.3), 1)
    return opaque(np.pad(np.tile(dot, (11, 17)), pitch, constant_values=1)[..., None] * grey(random, 170))


def coin(random: Generator) -> Thing:
    """Or a knot, a hole or a reference mark: round, but flat and dull."""
    side = int(random.integers(12, 90))
    metal = colour(1, random.uniform(0.85, 1), random.uniform(0.6, 1.05)) * random.uniform(15, 230)
    relief = 1 + ripple(random, (side, side), int(random.integers(5, 30))) * random.uniform(0, 0.25)
    relief[radii(side) > 0.88] *= random.uniform(0.5, 1.2)
    return disc(relief[..., None] * metal)


def rod(random: Generator) -> Thing:
    """A pen, a cable or a knife's handle."""
    cover = np.zeros((60, 400), np.uint8)
    stroke(cover, np.array([30, 30]), np.array([random.uniform(150, 370), 30]), log_uniform(random, 2, 34))
    alpha = cover / np.float32(255)
    return (0.5 + 0.6 * soften(alpha, 7))[..., None] * any_colour(random), alpha


def stain(random: Generator) -> Thing:
    """Juice, or a stray shadow."""
    side = int(random.integers(30, 220))
    blot = (0.55 - radii(side) + ripple(random, (side, side), 5) * 0.2) * log_uniform(random, 2, 30)
    tone = colour(190, random.uniform(60, 160), 50) if random.random() < 0.4 else grey(random, 5, 60)
    return disc(sheet(tone, side, side))[0], blot.clip(0, 1) * (radii(side) < 1) * random.uniform(0.15, 0.6)


THINGS: tuple[Callable[[Generator], Thing], ...] = (
    *(dish, dish, board, colour_card, square_code, label, label, ruler, coin, coin, rod, stain, stain),
)


def place(random: Generator, scene: np.ndarray, thing: Thing, centre: np.ndarray) -> None:
    rgb, cover = thing
    height, width = cover.shape
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), random.uniform(0, 360), 1)
    turn[1] *= min(1, random.uniform(0.4, 3))  # seen from the side, now and then
    corners = np.array([[0, 0, 1], [width, 0, 1], [0, height, 1], [width, height, 1]]) @ turn.T
    turn[:, 2] -= corners.min(0)
    across, down = np.ptp(corners, axis=0).astype(int) + 1
    turned = cv2.warpAffine(rgb.astype(np.float32), turn, (across, down), borderMode=cv2.BORDER_REPLICATE)
    cover = cv2.warpAffine(cover.astype(np.float32), turn, (across, down))
    Patch(turned, cover, int(centre[0] - across / 2), int(centre[1] - down / 2)).lay_on(scene)


def add_clutter(random: Generator, scene: np.ndarray) -> None:
    side = len(scene)
    if random.random() < 0.08:
        place(random, scene, dotted_mat(random), random.uniform(0.3, 0.7, 2) * side)
    for choice in random.integers(len(THINGS), size=random.integers(0, 8)):
        place(random, scene, THINGS[choice](random), random.uniform(0, side, 2))
