"""Outlines of fruit, as a radius at each angle from the blossom end."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

ANGLES = np.linspace(-np.pi, np.pi, 721, dtype=np.float32)
SMALLEST_TIP = 0.03


@dataclass
class FruitShape:
    """Radii at ANGLES, for a fruit whose body is about one unit long. The blossom end is at angle zero."""

    radii: np.ndarray
    body: np.ndarray
    """The same without tip, cavity or ribs."""
    ribs: int
    is_pointed: bool


def draw_shape(random: Generator, is_cut: bool, is_round: bool) -> FruitShape:
    along, across = np.cos(ANGLES), np.sin(ANGLES)
    elongation = random.uniform(0.9, 1.15) if is_round else random.uniform(0.75, random.choice([1.2, 1.6, 2.4]))
    squareness = np.where(along > 0, random.uniform(1.75, 2.7), random.uniform(1.95, 2.9))
    taper = 1 + along * random.uniform(-0.12, 0.22)
    body = (np.abs(along) ** squareness + np.abs(across * elongation * taper) ** squareness) ** (-1 / squareness) / 2
    body *= min(1, elongation)
    for order in range(2, 6):
        body *= 1 + random.normal(0, 0.022 / order) * np.sin(order * ANGLES + random.uniform(0, 2 * np.pi))

    def bump(at: float, width: float) -> np.ndarray:
        distance = np.abs((ANGLES - at + np.pi) % (2 * np.pi) - np.pi)
        return np.exp(-((distance / width) ** random.uniform(1.1, 2.2)))

    tip = random.uniform(-0.12 if is_cut else -0.03, 0.2) * (random.random() < (0.8 if is_cut else 0.45))
    cavity = random.uniform(0, 0.11 if is_cut else 0.05) * (random.random() < 0.6)
    radii = body + tip * bump(0, random.uniform(0.1, 0.42)) - cavity * bump(np.pi, random.uniform(0.15, 0.4))
    ribs = int(random.integers(5, 13)) if random.random() < 0.15 else 0
    if ribs:
        grooves = np.abs(np.cos(ribs * (ANGLES + 0.12 * np.sin(2 * ANGLES)) / 2))
        radii *= 1 - random.uniform(0.02, 0.11) * (1 - grooves) ** 2
    return FruitShape(radii.astype(np.float32), body.astype(np.float32), ribs, bool(tip > SMALLEST_TIP))
