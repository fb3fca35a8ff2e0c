"""Writes pyefd's elliptic Fourier descriptors for a set of outlines."""

from importlib.metadata import version

import numpy as np
from pyefd import elliptic_fourier_descriptors

from .golden import write_golden

HARMONICS = 10


def lumpy_outline(random: np.random.Generator, count: int) -> np.ndarray:
    angles = np.sort(random.uniform(0, 2 * np.pi, count))
    waves = [random.normal(0, 0.1 / k) * np.cos(k * angles + random.uniform(0, 6)) for k in range(2, 7)]
    radii = 1 + np.sum(waves, axis=0)
    circle = np.column_stack([np.cos(angles), np.sin(angles)])
    return (circle * radii[:, None] * random.uniform(20, 200, 2) + random.uniform(0, 900, 2)).round(3)


def main() -> None:
    random = np.random.default_rng(1)
    outlines = [lumpy_outline(random, count) for count in (7, 16, 40, 64, 100, 150)]
    outlines += [outlines[2][::-1], np.array([[0.0, 0], [40, 3], [37, 21], [2, 18]])]
    cases = []
    for outline in outlines:
        # pyefd 1.6 does not close an open outline itself.
        closed = np.vstack([outline, outline[:1]])
        raw = elliptic_fourier_descriptors(closed, HARMONICS)
        normalised = elliptic_fourier_descriptors(closed, HARMONICS, normalize=True)
        cases.append({"outline": outline, "raw": raw.ravel(), "normalised": normalised.ravel()})
    write_golden("pyefd", {"pyefd": version("pyefd"), "harmonics": HARMONICS, "cases": cases})


if __name__ == "__main__":
    main()
