"""Compose bench scenes with exact outlines, as a COCO set."""

import argparse
from pathlib import Path

from ..errors import InputError
from .options import between


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("out", type=Path, help="a new folder")
    parser.add_argument("--cutouts", type=Path, help="pictures of one fruit with transparency (default: draw the skin)")
    parser.add_argument("--count", type=between(int, 1, 1e6), default=6000)
    parser.add_argument("--side", type=between(int, 256, 2048), default=512)
    parser.add_argument("--seed", type=between(int, 0, 1e9), default=1)
    parser.add_argument("--packed", action="store_true", help="full boxes and bowls of small fruit")
    parser.add_argument("--unseen", action="store_true", help="use the tenth of the cut-outs that is kept for testing")


def run(args: argparse.Namespace) -> None:
    if any(args.out.glob("*")):
        raise InputError(f"{args.out} is not empty")

    from ..scenes.write import write_scenes

    write_scenes(args.cutouts, args.out, args.count, args.seed, args.side, args.unseen, args.packed)
    print(f"Wrote {args.count} scenes and {args.out / 'labels.json'}.")
