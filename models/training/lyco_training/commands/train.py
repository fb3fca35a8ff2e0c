"""Train a network on labelled photos."""

import argparse
from pathlib import Path

from ..errors import InputError
from ..labels.coco import write_coco
from ..labels.split import hold_out
from . import options

HELD_OUT_FILE = "held-out.json"


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_labels(parser, many=True)
    parser.add_argument("--out", type=Path, required=True, help="folder for the run's checkpoints")
    parser.add_argument("--start", type=Path, help="a checkpoint, run or model folder to start from")
    weights = "how often to draw on each set of labels (default: by their numbers of photos)"
    parser.add_argument("--weights", type=options.between(float, 1e-6, 1e6), nargs="+", help=weights)
    options.add_budget(parser, hold_out=0.15)
    options.add_recipe(parser)


def run(args: argparse.Namespace) -> None:
    splits = [hold_out(photos, args.hold_out) for photos in options.read_sets(args.labels, args.rename)]
    weights = args.weights or [len(kept) for kept, _ in splits]
    if len(weights) != len(splits):
        raise InputError(f"--weights needs one number for each of the {len(splits)} sets of labels")

    from ..training.checkpoint import FILE_NAME, load_checkpoint
    from ..training.run import train
    from ..training.views import Source

    sources = [Source(kept, weight) for (kept, _), weight in zip(splits, weights, strict=True)]
    plan = options.planned_run(args, args.out)
    model, progress = train(sources, options.chosen_recipe(args), args.start and load_checkpoint(args.start), plan)
    print(f"Wrote {args.out / FILE_NAME} after {progress.step} steps of {model.recipe.batch} views.")
    if held := [photo for _, photos in splits for photo in photos]:
        from ..metrics.evaluate import evaluate
        from ..metrics.report import score_table

        write_coco(held, args.out / HELD_OUT_FILE)
        print(score_table({f"{len(held)} held-out photos": evaluate(model, held)}))
