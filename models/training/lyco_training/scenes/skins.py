"""The colours of a fruit: real skin from a cut-out, drawn skin, or a drawn cut face."""

from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from ..errors import InputError
from .paint import colour, mix, ripple

TEXTURE_PX = 192
# From mature green to deep red.
RIPENING = np.array([[120, 160, 70], [175, 185, 75], [232, 175, 45], [228, 105, 38], [205, 42, 32], [150, 25, 25]])


@dataclass
class Grid:
    """Where each pixel of a patch lies on a fruit: on the unit disc, with the blossom end at along = 1."""

    along: np.ndarray
    across: np.ndarray
    angle: np.ndarray
    reach: np.ndarray

    def spot(self, random: Generator, spread: float, smallest: float, largest: float) -> np.ndarray:
        centre, size = random.uniform(-spread, spread, 2).tolist(), random.uniform(smallest, largest, 2).tolist()
        squared = ((self.along - centre[0]) / size[0]) ** 2 + ((self.across - centre[1]) / size[1]) ** 2
        return np.exp(-(np.minimum(squared, 6) ** random.uniform(0.9, 2)))


def read_texture(path: Path) -> np.ndarray:
    """A cut-out stretched to fill a disc, so that its skin can be laid on any outline."""
    cutout = cv2.imread(str(path), cv2.IMREAD_UNCHANGED)
    if cutout is None or cutout.ndim != 3 or cutout.shape[2] != 4:
        raise InputError(f"{path} is not a picture with transparency")
    cutout = cv2.resize(cv2.cvtColor(cutout, cv2.COLOR_BGRA2RGBA), (TEXTURE_PX,) * 2, interpolation=cv2.INTER_AREA)
    middle = (TEXTURE_PX - 1) / 2
    rays = cv2.warpPolar(cutout[..., 3], (TEXTURE_PX, 360), (middle, middle), TEXTURE_PX, cv2.WARP_FILL_OUTLIERS)
    radii = np.convolve(np.tile((rays > 127).sum(1), 3), np.ones(15) / 15, "same")[360:720].astype(np.float32)
    y, x = np.mgrid[:TEXTURE_PX, :TEXTURE_PX].astype(np.float32) / middle - 1
    stretch = radii[np.degrees(np.arctan2(y, x)).astype(int)] / np.maximum(1, np.hypot(x, y) / 0.98)
    return cv2.remap(cutout[..., :3], middle + x * stretch, middle + y * stretch, cv2.INTER_LINEAR)


def ripeness_colour(random: Generator) -> np.ndarray:
    stage = random.uniform(0, 5) if random.random() < 0.6 else random.uniform(3.2, 4.6)
    return colour(*(np.interp(stage, range(6), channel) * random.uniform(0.88, 1.1) for channel in RIPENING.T))


def real_skin(random: Generator, grid: Grid, textures: list[np.ndarray]) -> np.ndarray:
    texture = textures[random.integers(len(textures))]
    # Near-black fruit stay rare, or they teach that shadows are fruit.
    while texture[48:144:8, 48:144:8].max(2).mean() < 105 and random.random() < 0.7:
        texture = textures[random.integers(len(textures))]
    size = max(8, min(TEXTURE_PX, len(grid.reach)))
    texture = cv2.resize(texture, (size, size), interpolation=cv2.INTER_AREA)
    # Stopping short of the rim leaves out the scraps of shadow that some cut-outs keep.
    radius, angle = grid.reach * (random.uniform(0.88, 0.99) * size / 2), grid.angle + random.uniform(0, 2 * np.pi)
    x, y = size / 2 - 0.5 + radius * np.cos(angle), size / 2 - 0.5 + radius * np.sin(angle)
    skin = cv2.remap(texture, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE).astype(np.float32)
    hsv = cv2.cvtColor(skin, cv2.COLOR_RGB2HSV)
    hue = (hsv[..., 0] + 60) % 360 - 60
    if random.random() < 0.42:  # ripened backwards, unevenly
        green = (random.uniform(0.1, 1.5) + ripple(random, hue.shape, 3) * random.uniform(0, 0.35)).clip(0, 1)
        hue += green * (random.uniform(52, 105) - hue)
        hsv[..., 1] *= 1 - green * random.uniform(0, 0.6)
        hsv[..., 2] *= 1 - green * random.uniform(0, 0.45)
    hsv[..., 0] = (hue + random.normal(-2, 4)) % 360
    hsv[..., 1] = (hsv[..., 1] * random.uniform(0.65, 1.1)).clip(0, 1)
    return cv2.cvtColor(hsv, cv2.COLOR_HSV2RGB)


def drawn_skin(random: Generator, grid: Grid) -> np.ndarray:
    light = 1 - random.uniform(0.1, 0.6) * (1 - np.sqrt(1 - grid.reach.clip(0, 1) ** 2))
    light += ripple(random, light.shape, int(random.integers(3, 40))) * random.uniform(0, 0.05)
    return light[..., None] * ripeness_colour(random)


def locules(random: Generator, grid: Grid, wall: float) -> np.ndarray:
    """Cut lengthwise they lie either side of the core; cut across, like the spokes of a wheel."""
    if random.random() < 0.6:
        inner = np.abs(grid.across) - random.uniform(0.05, 0.3) * (1 - grid.along * random.uniform(0, 0.9))
        if random.random() < 0.5:
            apart, wide = random.uniform(0.35, 0.5), random.uniform(0.18, 0.32)
            inner = (1 - np.hypot((np.abs(grid.across) - apart) / wide, grid.along / random.uniform(0.5, 0.75))) * 0.3
    else:
        spokes = np.abs(np.sin(grid.angle * int(random.integers(2, 8)) / 2 + random.uniform(0, 3))) * grid.reach
        inner = np.minimum(spokes - random.uniform(0.08, 0.2), grid.reach - random.uniform(0.15, 0.45))
    depth = np.minimum(inner, wall - grid.reach) + ripple(random, inner.shape, 6) * random.uniform(0, 0.04)
    return (depth * random.uniform(12, 50)).clip(0, 1)


def cut_face(random: Generator, grid: Grid) -> np.ndarray:
    skin, shape = ripeness_colour(random), grid.reach.shape
    pale = colour(245, random.uniform(185, 240), random.uniform(150, 200))
    face = np.tile(skin + (pale - skin) * random.uniform(0, 0.5), (*shape, 1))
    mix(face, pale, (1 - grid.reach / random.uniform(0.3, 1.1)).clip(0, 1) * random.uniform(0, 0.9))
    mix(face, skin, ((grid.reach - 0.9) * 10).clip(0, 1) * random.random())
    gel = locules(random, grid, random.uniform(0.62, 0.88))
    mix(face, skin * colour(1, random.uniform(0.9, 1.4), 0.9) * random.uniform(0.4, 0.95), gel)
    seeds = ((ripple(random, shape, *random.integers(14, 36, 2)) - random.uniform(0.6, 1.4)) * 5).clip(0, 1)
    mix(face, colour(218, 180, 95) * random.uniform(0.8, 1.1), seeds * gel)
    return face * (1 + ripple(random, shape, int(random.integers(8, 70))) * random.uniform(0, 0.06))[..., None]


def add_marks(random: Generator, skin: np.ndarray, grid: Grid, ribs: int) -> None:
    """Ribs, wrinkles, cracks, rot and a pale blossom end."""
    shape = grid.reach.shape
    if ribs:
        grooves = np.abs(np.cos(ribs * (grid.angle + 0.12 * np.sin(2 * grid.angle)) / 2))
        skin *= (1 - random.uniform(0.2, 0.7) * np.exp(-grooves * random.uniform(2, 8)) * grid.reach)[..., None]
    if random.random() < 0.18:
        lines = np.exp(-np.abs(ripple(random, shape, *random.integers(3, 14, 2))) * random.uniform(3, 14))
        tone = colour(200, 170, 120) if random.random() < 0.3 else skin * 0.35
        mix(skin, tone, lines * (ripple(random, shape, 3) + 0.6).clip(0, 1) * random.uniform(0.4, 1))
    if random.random() < 0.2:
        rot = (grid.spot(random, 0.8, 0.1, 0.55) * (1.5 + 0.5 * ripple(random, shape, 12))).clip(0, 1)
        mix(skin, colour(1, random.uniform(0.65, 1), random.uniform(0.4, 0.85)) * random.uniform(25, 210), rot)
    if random.random() < 0.25:
        end = ((grid.along - random.uniform(0.4, 0.9)) * random.uniform(1.5, 4)).clip(0, 1)
        mix(skin, colour(245, random.uniform(190, 235), random.uniform(140, 215)), end * random.uniform(0.3, 0.85))


def add_light(random: Generator, skin: np.ndarray, grid: Grid, bench: np.ndarray) -> None:
    """Shading, glare, and the bench mirrored in the rim."""
    slope = grid.along * random.normal(0, 0.17) + grid.across * random.normal(0, 0.17)
    skin *= ((1 + slope - grid.reach**2 * random.uniform(0, 0.35)) * random.uniform(0.75, 1.3))[..., None]
    np.clip(skin, 0, 255, out=skin)
    if random.random() < 0.4:
        side = (0.6 + 0.6 * np.cos(grid.angle + random.uniform(0, 2 * np.pi))).clip(0, 1)
        mix(skin, bench, grid.reach.clip(0, 1) ** random.uniform(4, 14) * side * random.uniform(0.1, 0.55))
    for _ in range(random.integers(0, 3)):
        mix(skin, colour(255, 252, 248), grid.spot(random, 0.7, 0.04, 0.3) * random.uniform(0.3, 1))
