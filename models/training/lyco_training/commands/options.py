"""Options that several commands share."""

import argparse
from collections.abc import Callable
from dataclasses import fields, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..errors import InputError
from ..labels.photos import Photo
from ..labels.read import read_labels, renamed
from ..training.recipe import ARCHITECTURES, AUGMENTATIONS, LEARNING_RATES, LOSSES, Recipe

# PyTorch takes seconds to load, so help and mistakes in the labels come before it.
if TYPE_CHECKING:
    from ..segmenter import Segmenter
    from ..training.run import Run


def between(kind: type, low: float, high: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= kind(text) <= high:
            raise argparse.ArgumentTypeError(f"must be from {low:g} to {high:g}")
        return kind(text)

    return number


def add_labels(parser: argparse.ArgumentParser, many: bool = False) -> None:
    parser.add_argument("labels", type=Path, nargs="+" if many else None, help="COCO or VIA file; YOLO or mask folder")
    rename = "merge or rename classes, as in '*_green=green'; an empty NAME drops them"
    parser.add_argument("--rename", action="append", default=[], metavar="PATTERN=NAME", help=rename)


def read_sets(paths: list[Path], rules: list[str]) -> list[list[Photo]]:
    sets = [read_labels(path) for path in paths]
    photos = iter(renamed([photo for photos in sets for photo in photos], rules))
    return [[next(photos) for _ in each] for each in sets]


def add_device(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", choices=("auto", "cpu", "cuda"), default="auto")
    parser.add_argument("--threads", type=between(int, 1, 1024), help="default: every core")


def choose_device(args: argparse.Namespace) -> str:
    import cv2
    import torch

    if args.threads:
        torch.set_num_threads(args.threads)
    cv2.setNumThreads(0)
    if args.device == "cuda" and not torch.cuda.is_available():
        raise InputError("PyTorch finds no CUDA device. Use --device cpu")
    return "cuda" if args.device != "cpu" and torch.cuda.is_available() else "cpu"


def add_budget(parser: argparse.ArgumentParser, hold_out: float | None = None) -> None:
    budget = parser.add_mutually_exclusive_group()
    budget.add_argument("--minutes", type=between(float, 0.001, 1e6), default=15, help="of computing (default: 15)")
    budget.add_argument("--steps", type=between(int, 1, 1e9))
    if hold_out:
        held = f"share of photos kept out of training, in blocks of time (default: {hold_out})"
        parser.add_argument("--hold-out", type=between(float, 0, 0.9), default=hold_out, metavar="SHARE", help=held)
    parser.add_argument("--resume", action="store_true", help="go on with the run in --out")
    parser.add_argument("--workers", type=between(int, 0, 256), default=0, help="processes that feed a GPU")
    add_device(parser)


def add_inference(parser: argparse.ArgumentParser | argparse._ArgumentGroup) -> None:
    parser.add_argument("--side", type=between(int, 64, 4096), help="a photo's longer side as the network sees it")
    parser.add_argument(
        "--crop", type=int, choices=range(32, 513, 16), metavar="PX", help="side of the outliner's crops"
    )
    one_size = "two-stage: search at --side alone, as suits plants; such a model cannot serve the bench"
    parser.add_argument("--one-size", action="store_true", default=None, help=one_size)
    mirror = "two-stage: average over each picture and its mirror image, at twice the time"
    parser.add_argument("--mirror", action="store_true", default=None, help=mirror)
    parser.add_argument("--score", type=between(float, 0.01, 0.99), help="report what scores above this")


def add_recipe(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("recipe", "Defaults depend on the architecture: see docs/training.md.")
    group.add_argument("--architecture", choices=ARCHITECTURES)
    add_inference(group)
    group.add_argument("--view", type=between(int, 64, 2048), help="side of the squares that training cuts from photos")
    group.add_argument("--batch", type=between(int, 2, 4096))
    group.add_argument("--augmentation", choices=AUGMENTATIONS)
    group.add_argument("--optimiser", choices=tuple(LEARNING_RATES))
    group.add_argument("--learning-rate", type=between(float, 1e-9, 100))
    group.add_argument("--loss", choices=LOSSES)
    group.add_argument("--beta", type=between(float, 0, 1), help="β1 of the paper's loss; β2 is 1 - β1")
    group.add_argument("--tau", type=between(float, 0.1, 10), help="its temperature")
    group.add_argument("--transformers", type=between(int, 0, 24), help="how many transformer encoders; 0 for none")
    group.add_argument("--backbone", help="a timm model, such as resnet101")
    group.add_argument("--pretrained", action="store_true", default=None, help="download the backbone's weights")
    group.add_argument("--seed", type=between(int, 0, 1e9))


def chosen_recipe(args: argparse.Namespace) -> dict[str, Any]:
    values = {field.name: getattr(args, field.name, None) for field in fields(Recipe)}
    return {name: value for name, value in values.items() if value is not None}


def add_checkpoint(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("checkpoint", type=Path, help="a checkpoint, or a run or model folder that holds one")
    add_inference(parser)


def chosen_model(args: argparse.Namespace) -> "Segmenter":
    from ..training.checkpoint import load_checkpoint

    model = load_checkpoint(args.checkpoint)
    model.recipe = replace(model.recipe, **chosen_recipe(args))
    return model


def planned_run(args: argparse.Namespace, folder: Path) -> "Run":
    from ..training.loop import Budget
    from ..training.run import Run

    return Run(folder, Budget(args.steps, args.minutes), choose_device(args), args.resume, args.workers)
