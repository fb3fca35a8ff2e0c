"""Write labels of any format as COCO, which `lyco evaluate` reads."""

import argparse
from collections import Counter
from pathlib import Path

from ..errors import InputError
from ..labels.coco import write_coco
from . import options


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_labels(parser)
    parser.add_argument("out", type=Path, help="a new JSON file")


def run(args: argparse.Namespace) -> None:
    if args.out.exists():
        raise InputError(f"{args.out} exists already")
    (photos,) = options.read_sets([args.labels], args.rename)
    write_coco(photos, args.out)
    counts = Counter(annotation.label for photo in photos for annotation in photo.annotations)
    print(f"Wrote {args.out}. Photos: {len(photos)}.", *(f"{name}: {count}." for name, count in sorted(counts.items())))
