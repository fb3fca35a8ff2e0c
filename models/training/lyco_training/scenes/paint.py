"""Small tools for painting on float pictures of 0..255."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

# OpenCV draws at fractions of a pixel when points are given in fixed point.
FRACTION_BITS = 4


def colour(*rgb: float) -> np.ndarray:
    return np.array(rgb, np.float32)


def any_colour(random: Generator) -> np.ndarray:
    return colour(*random.uniform(10, 250, 3))


def grey(random: Generator, darkest: float = 15, palest: float = 250) -> np.ndarray:
    return colour(*(random.uniform(darkest, palest) + random.normal(0, 5, 3)))


def log_uniform(random: Generator, low: float, high: float) -> float:
    return float(np.exp(random.uniform(np.log(low), np.log(high))))


def heading(angle: float) -> np.ndarray:
    return np.array([np.cos(angle), np.sin(angle)])


def ripple(random: Generator, shape: Sequence[int], down: int, across: int | None = None) -> np.ndarray:
    """Smooth noise of about unit spread, with this many bumps down and across."""
    knots = random.standard_normal((down, across or down), np.float32)
    return cv2.resize(knots, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)


def soften(plane: np.ndarray, width: float) -> np.ndarray:
    """Two box blurs, whose cost does not grow with their width."""
    size = (int(width) | 1,) * 2
    return cv2.blur(cv2.blur(plane, size), size)


def mix(picture: np.ndarray, paint: np.ndarray, cover: np.ndarray) -> None:
    picture += (paint - picture) * cover[..., None]


def stroke(plane: np.ndarray, start: np.ndarray, end: np.ndarray, width: float, value: float = 255) -> None:
    ends = [tuple(int(v * 2**FRACTION_BITS) for v in point) for point in (start, end)]
    cv2.line(plane, ends[0], ends[1], (value,), max(1, round(width)), cv2.LINE_AA, FRACTION_BITS)


def fill(plane: np.ndarray, points: np.ndarray) -> None:
    cv2.fillPoly(plane, [(points * 2**FRACTION_BITS).astype(np.int32)], (255,), cv2.LINE_AA, FRACTION_BITS)


@dataclass
class Patch:
    """A picture with its cover (0..1), placed in a scene."""

    rgb: np.ndarray
    cover: np.ndarray
    left: int
    top: int

    def within(self, shape: Sequence[int], offset: Sequence[float] = (0, 0)) -> tuple[tuple[slice, ...], ...]:
        """The part of a scene that it lies on, and the same part of itself."""
        there, here = [], []
        for axis, start in enumerate((int(self.top + offset[1]), int(self.left + offset[0]))):
            length, limit = self.cover.shape[axis], shape[axis]
            first = min(max(start, 0), limit)
            last = max(first, min(start + length, limit))
            there.append(slice(first, last))
            here.append(slice(max(0, first - start), max(0, first - start) + last - first))
        return tuple(there), tuple(here)

    def lay_on(self, scene: np.ndarray) -> None:
        there, here = self.within(scene.shape)
        mix(scene[there], self.rgb[here], self.cover[here])
