"""Writes composed scenes as a COCO set."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image
from tqdm import tqdm

from ..errors import InputError
from ..labels.rle import encode_mask, rle_box
from .paint import heading
from .scene import Placed, compose_scene
from .skins import read_texture

# Every tenth run of this many cut-outs is kept for test scenes. Neighbouring files tend to show the same fruit.
RUN = 20
TIP_DEPTH_PX = 1.5


def read_textures(folder: Path, unseen: bool) -> list[np.ndarray]:
    files = sorted(path for path in folder.glob("*") if path.suffix.lower() in (".webp", ".png"))
    chosen = [path for i, path in enumerate(files) if (i // RUN % 10 == 9) == unseen]
    if not chosen:
        raise InputError(f"{folder} holds too few cut-outs: WebP or PNG pictures of one fruit, with transparency")
    return [read_texture(path) for path in chosen]


def describe(placed: Placed) -> dict[str, Any]:
    rle, fruit = encode_mask(placed.mask), placed.fruit
    annotation = {"category_id": 1, "segmentation": rle, "bbox": rle_box(rle), "area": int(placed.mask.sum())}
    annotation |= {"iscrowd": 0, "occluded": placed.is_occluded, "cut": bool(fruit.is_cut)}
    if fruit.shape.is_pointed:
        ends = [fruit.rim_point(fruit.blossom_angle + turn) for turn in (np.pi, 0)]
        # A neighbour or the picture's edge can hide a tip and next to none of the fruit.
        x, y = np.floor(ends[1] - heading(fruit.blossom_angle) * TIP_DEPTH_PX).astype(int)
        if min(x, y) >= 0 and max(x, y) < len(placed.mask) and placed.mask[y, x]:
            annotation["stem_to_tip"] = np.concatenate(ends).round(2).tolist()
    return annotation


def write_scenes(
    cutouts: Path | None, folder: Path, count: int, seed: int, side: int, unseen: bool = False, packed: bool = False
) -> None:
    textures = read_textures(cutouts, unseen) if cutouts else []
    folder.mkdir(parents=True, exist_ok=True)
    images: list[dict[str, Any]] = []
    annotations: list[dict[str, Any]] = []
    for number in tqdm(range(1, count + 1), "Composing", unit="scene", disable=None):
        random = np.random.default_rng([seed, number, unseen])
        rgb, fruits = compose_scene(random, textures, side, packed)
        name = f"{number:06}.jpg"
        quality, subsampling = int(random.integers(50, 98)), int(random.choice([0, 2]))
        Image.fromarray(rgb).save(folder / name, quality=quality, subsampling=subsampling)
        images.append({"id": number, "file_name": name, "width": side, "height": side})
        for placed in fruits:
            annotations.append({"id": len(annotations) + 1, "image_id": number, **describe(placed)})
    coco = {"images": images, "annotations": annotations, "categories": [{"id": 1, "name": "tomato"}]}
    (folder / "labels.json").write_text(json.dumps(coco))
