"""Score a checkpoint on labelled photos."""

import argparse
import json
from dataclasses import asdict

from ..labels.split import hold_out
from . import options


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_checkpoint(parser)
    options.add_labels(parser)
    held = "score only the photos that train would hold out with this share"
    parser.add_argument("--hold-out", type=options.between(float, 0.01, 0.9), metavar="SHARE", help=held)
    parser.add_argument("--json", action="store_true")
    options.add_device(parser)


def run(args: argparse.Namespace) -> None:
    (photos,) = options.read_sets([args.labels], args.rename)
    photos = hold_out(photos, args.hold_out)[1] if args.hold_out else photos

    from ..metrics.evaluate import evaluate
    from ..metrics.report import score_table

    scores = evaluate(options.chosen_model(args).to(options.choose_device(args)), photos)
    print(json.dumps(asdict(scores)) if args.json else score_table({f"{len(photos)} photos": scores}))
