"""Changes to a view's light and colour."""

import cv2
import numpy as np
from numpy.random import Generator

from ..scenes.paint import colour


def grain(random: Generator, shape: tuple[int, ...]) -> np.ndarray:
    """Of unit spread. Uniform bytes are ten times quicker to draw than normal floats."""
    noise = np.frombuffer(random.bytes(2 * int(np.prod(shape))), np.int8).reshape(2, *shape)
    return (noise[0].astype(np.float32) + noise[1]) / 104.5


def camera_faults(random: Generator, rgb: np.ndarray, cast: float, noise: float) -> np.ndarray:
    """Poor white balance, exposure, focus and sensor."""
    saturation = random.uniform(0.65, 1.3)
    rgb = cv2.transform(rgb, np.eye(3) * saturation + (1 - saturation) / 3)
    exposure = random.uniform(0.3, 0.6) if random.random() < 0.1 else random.uniform(0.65, 1.35)
    levels = np.linspace(0, 1, 256, dtype=np.float32)[:, None, None] ** random.uniform(0.7, 1.4)
    picture = cv2.LUT(rgb, levels * (255 * exposure) * colour(*random.uniform(1 - cast, 1 + cast, 3)))
    if random.random() < 0.35:
        picture = cv2.GaussianBlur(picture, (0, 0), 0.4 + 1.6 * random.random() ** 2)
    elif random.random() < 0.25:  # sharpened, as webcams do
        picture += (picture - cv2.blur(picture, (3, 3))) * random.uniform(0, 1.2)
    if random.random() < 0.5:
        picture += grain(random, picture.shape) * (noise * random.random() ** 2)
    return picture


def papers_faults(random: Generator, rgb: np.ndarray) -> np.ndarray:
    """Brightness, blur, speckle, and salt and pepper, as in the ripeness paper."""
    picture = rgb * np.float32(random.uniform(0.7, 1.3))
    if random.random() < 0.3:
        picture = cv2.GaussianBlur(picture, (0, 0), random.uniform(0.4, 1.5))
    if random.random() < 0.25:
        picture *= 1 + grain(random, picture.shape) * random.uniform(0, 0.1)
    if random.random() < 0.25:
        spoilt = random.random(rgb.shape[:2]) < random.uniform(0, 0.02)
        picture[spoilt] = random.choice([0, 255], (np.count_nonzero(spoilt), 1))
    return picture


def recolour(random: Generator, rgb: np.ndarray, augmentation: str) -> np.ndarray:
    match augmentation:
        case "bench":
            picture = camera_faults(random, rgb, cast=0.2, noise=26)
        case "greenhouse":  # Its classes are colours, which a strong cast would change.
            picture = camera_faults(random, rgb, cast=0.05, noise=8)
        case "paper":
            picture = papers_faults(random, rgb)
        case _:
            return rgb
    return cv2.convertScaleAbs(np.maximum(picture, 0))
