"""What a bench is made of."""

from functools import cache

import cv2
import numpy as np
import skimage.data
from numpy.random import Generator

from .paint import any_colour, colour, grey, ripple

# Those of scikit-image's samples that are in the public domain and need no download.
SAMPLES = ("astronaut", "brick", "chelsea", "coffee", "coins", "grass", "gravel", "rocket", "camera", "page")


@cache
def sample_picture(name: str) -> np.ndarray:
    picture = getattr(skimage.data, name)()
    return picture if picture.ndim == 3 else cv2.cvtColor(picture, cv2.COLOR_GRAY2RGB)


def photographed(random: Generator, side: int) -> np.ndarray:
    picture = sample_picture(random.choice(SAMPLES))
    turn = cv2.getRotationMatrix2D(tuple(random.uniform(0, 400, 2)), random.uniform(0, 360), random.uniform(0.5, 3))
    tint = colour(1, random.uniform(0.7, 1.05), random.uniform(0.5, 1.1)) * random.uniform(0.4, 1.2)
    return cv2.warpAffine(picture, turn, (side, side), borderMode=cv2.BORDER_REFLECT) * tint


def bench_colour(random: Generator) -> np.ndarray:
    kind = random.random()
    if kind < 0.05:
        return grey(random, 0, 12).clip(0)
    if kind < 0.55:
        return grey(random)
    if kind < 0.78:  # wood
        return colour(1, random.uniform(0.45, 0.85), random.uniform(0.25, 0.65)) * random.uniform(80, 230)
    return any_colour(random)


def surface(random: Generator, side: int) -> np.ndarray:
    if random.random() < 0.13:
        return photographed(random, side)
    shape = (side, side)
    light = 1 + ripple(random, shape, 3) * random.uniform(0, 0.18)
    light += ripple(random, shape, *random.integers(3, 200, 2)) * random.uniform(0, 0.35) ** 2
    if random.random() < 0.25:  # creases, veins or streaks of water
        light += np.exp(-12 * np.abs(ripple(random, shape, *random.integers(3, 25, 2)))) * random.uniform(-0.4, 1)
    return light[..., None] * bench_colour(random)
