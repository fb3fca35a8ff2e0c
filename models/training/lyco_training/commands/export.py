"""Export a checkpoint as a model folder for Lyco."""

import argparse
from pathlib import Path

from . import options


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_checkpoint(parser)
    parser.add_argument("out", type=Path, help="the model folder, whose name becomes the model's")
    parser.add_argument("--licence", help="SPDX id of the weights' licence")


def run(args: argparse.Namespace) -> None:
    from ..model_folder import UNSTATED_LICENCE, export_model

    export_model(options.chosen_model(args), args.out, args.licence or UNSTATED_LICENCE)
    print(f"Wrote {args.out}. Try it with: lyco grade --model {args.out} PHOTO")
