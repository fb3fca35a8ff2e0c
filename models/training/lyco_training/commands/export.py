"""Export a checkpoint as a model folder for Lyco."""

import argparse
from pathlib import Path

from . import options


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_checkpoint(parser)
    parser.add_argument("out", type=Path, help="the model folder, whose name becomes the model's")
    parser.add_argument("--licence", help="SPDX id of the weights' licence")
    blend = "two-stage: average the weights with those they were tuned from, which steadies them on other photos"
    parser.add_argument("--blend", type=Path, metavar="CHECKPOINT", help=blend)


def run(args: argparse.Namespace) -> None:
    from ..model_folder import UNSTATED_LICENCE, export_model
    from ..training.checkpoint import blend_weights, load_checkpoint

    model = options.chosen_model(args)
    if args.blend:
        blend_weights(model, load_checkpoint(args.blend))
    export_model(model, args.out, args.licence or UNSTATED_LICENCE)
    print(f"Wrote {args.out}. Try it with: lyco grade --model {args.out} PHOTO")
