"""Writes the PyTorch pipeline's masks for every eighth bench photo, as runs of pixels row by row."""

import argparse
import json
from pathlib import Path

import numpy as np
import torch

from ..labels.photos import read_rgb
from ..training.checkpoint import load_checkpoint
from .golden import write_golden

ROW_STEP = 4


def row_runs(mask: np.ndarray) -> list[list[int]]:
    """(row, first column, column past the last) on every fourth row, which keeps the file small."""
    edges = np.argwhere(np.diff(mask[::ROW_STEP], axis=1, prepend=False, append=False))
    return [[row * ROW_STEP, start, end] for row, start, _, end in edges.reshape(-1, 4).tolist()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("bench", type=Path, help="folder of bench photos with labels.json")
    args = parser.parse_args()
    model = load_checkpoint(args.checkpoint)
    photos = {}
    for image in json.loads((args.bench / "labels.json").read_text())["images"][::8]:
        rgb = read_rgb(args.bench / image["file_name"])
        regions = model.predict(rgb, model.recipe.score).regions
        photos[image["file_name"]] = [row_runs(region.mask(rgb.shape)) for region in regions]
    write_golden("pytorch-masks", {"torch": torch.__version__, "rowStep": ROW_STEP, "photos": photos})


if __name__ == "__main__":
    main()
