"""Hands, bare or gloved, reaching into the picture."""

import cv2
import numpy as np
from numpy.random import Generator

from .paint import Patch, any_colour, colour, heading, log_uniform, mix, ripple, soften, stroke

GLOVES = (
    (70, 130, 220), (60, 80, 190), (120, 80, 190), (235, 235, 228), (30, 30, 34), (60, 170, 120),
    (130, 190, 70), (240, 205, 60), (240, 120, 40), (235, 120, 150), (205, 50, 45),
)  # fmt: skip
# Thumb to little finger: where each leaves the palm, where it points, and its length in palm widths.
FINGERS = ((-1.35, -0.85, 0.8), (-0.62, -0.16, 0.95), (-0.2, -0.03, 1.05), (0.22, 0.1, 0.97), (0.66, 0.28, 0.75))


def hand_colour(random: Generator) -> np.ndarray:
    if random.random() < 0.45:
        return colour(*GLOVES[random.integers(len(GLOVES))]) * colour(*random.uniform(0.85, 1.1, 3))
    green = random.uniform(0.58, 0.85)
    return colour(1, green, green * random.uniform(0.68, 0.98)) * random.uniform(90, 250)


def draw_hand(random: Generator, side: int, palm: np.ndarray, width: float) -> Patch:
    """Open, gripping or closed to a fist, with its arm running out of the picture."""
    angle, curl, spread = random.uniform(0, 2 * np.pi), min(1, random.uniform(0.15, 1.5)), random.uniform(0, 1.6)
    cover, creases, nails = (np.zeros((side, side), np.uint8) for _ in range(3))
    wrist = palm - heading(angle) * width * 0.55
    elbow = wrist - heading(angle + random.normal(0, 0.25)) * side * 2
    stroke(cover, palm - heading(angle) * width * 0.15, palm + heading(angle) * width * 0.05, width)
    stroke(cover, wrist, elbow, width * random.uniform(0.62, 0.85))
    for root, direction, length in FINGERS:
        joint, pointing = palm + heading(angle + root) * width * 0.45, angle + direction * spread
        for thickness in (0.25, 0.23, 0.2):
            pointing += random.normal(0, 0.1)
            end = joint + heading(pointing) * width * length * curl / 3
            stroke(creases, joint, end, width * thickness * 1.15)
            stroke(creases, joint - heading(pointing) * width * 0.06, end, width * thickness * 0.95, 0)
            stroke(cover, joint, end, width * thickness)
            joint = end
        stroke(nails, joint - heading(pointing) * width * 0.05, joint, width * 0.12)
    alpha = cover / np.float32(255)
    depth = (cv2.distanceTransform(cover, cv2.DIST_L2, 3) / (width * random.uniform(0.1, 0.45))).clip(0, 1)
    light = 1 - random.uniform(0.05, 0.5) * (1 - depth) ** 2
    light -= soften(creases / np.float32(255), width * 0.04) * random.uniform(0, 0.5)
    light += nails * np.float32(random.uniform(0, 0.2) / 255) + ripple(random, alpha.shape, 6) * 0.07
    light += np.exp(-8 * np.abs(ripple(random, alpha.shape, *random.integers(8, 40, 2)))) * random.uniform(-0.15, 0.25)
    rgb = light[..., None] * hand_colour(random)
    if random.random() < 0.4:
        sleeve = np.zeros_like(cover)
        stroke(sleeve, wrist - heading(angle) * width * random.uniform(0.6, 1.5), elbow, width * 1.1)
        mix(rgb, light[..., None] * any_colour(random), sleeve / np.float32(255))
    return Patch(rgb, alpha, 0, 0)


def reach_in(random: Generator, side: int, fruit_px: float) -> Patch:
    width = float(np.clip(fruit_px * log_uniform(random, 0.9, 3), 35, 230))
    return draw_hand(random, side, random.uniform(0, side, 2), width)
