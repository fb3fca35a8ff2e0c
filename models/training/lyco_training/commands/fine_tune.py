"""Fine-tune the bench model on your own photos, compare it before and after, and export it."""

import argparse
from pathlib import Path

from ..errors import InputError
from ..labels.coco import write_coco
from ..labels.photos import Photo, classes_of
from ..labels.read import read_labels, renamed
from ..labels.split import hold_out
from . import options
from .train import HELD_OUT_FILE

BENCH = Path(__file__).parents[3] / "bench"
# The bench weights are share-alike, so what is tuned from them is too.
LICENCE = "CC-BY-SA-4.0"
LEARNING_RATE = 1e-4
REHEARSAL_WEIGHT = 1 / 3


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_labels(parser)
    parser.add_argument(
        "--out", type=Path, required=True, help="the new model's folder, whose name becomes the model's"
    )
    parser.add_argument("--start", type=Path, default=BENCH, help="default: models/bench of this checkout")
    parser.add_argument("--licence", default=LICENCE, help=f"of the new weights (default: {LICENCE})")
    rehearse = "composed scenes to mix in, so that hands and labels are not forgotten (default: 400)"
    parser.add_argument("--rehearse", type=options.between(int, 0, 1e6), default=400, metavar="SCENES", help=rehearse)
    options.add_budget(parser, hold_out=0.2)
    options.add_recipe(parser)


def as_tomatoes(photos: list[Photo]) -> list[Photo]:
    classes = classes_of(photos)
    if len(classes) != 1:
        found = f"The bench counts all that its model finds, so it has one class, but the labels have {len(classes)}"
        remedy = "Merge kinds of fruit with --rename '*=tomato', after dropping any other class as in --rename 'ruler='"
        raise InputError(f"{found}: {', '.join(classes)}. {remedy}")
    return renamed(photos, ["*=tomato"])


def rehearsal_scenes(folder: Path, count: int) -> list[Photo]:
    from ..scenes.write import write_scenes

    if not (folder / "labels.json").exists():
        write_scenes(None, folder, count, seed=2, side=512)
    return read_labels(folder)


def run(args: argparse.Namespace) -> None:
    kept, held = hold_out(as_tomatoes(options.read_sets([args.labels], args.rename)[0]), args.hold_out)
    if not held:
        raise InputError("Fine-tuning needs held-out photos to compare on, so --hold-out cannot be 0")

    from ..metrics.evaluate import evaluate
    from ..metrics.report import score_table
    from ..model_folder import export_model
    from ..training.checkpoint import load_checkpoint
    from ..training.run import train
    from ..training.views import Source

    plan = options.planned_run(args, args.out)
    start, sources = load_checkpoint(args.start).to(plan.device), [Source(kept)]
    before = evaluate(start, held)
    if args.rehearse:
        sources.append(Source(rehearsal_scenes(args.out / "rehearsal", args.rehearse), REHEARSAL_WEIGHT))
    model, _ = train(sources, {"learning_rate": LEARNING_RATE, **options.chosen_recipe(args)}, start, plan)
    after = evaluate(model, held)
    trials = {
        name: {"exactCount": scores.exact_count, "maskAp": scores.mask_ap}
        for name, scores in (("before", before), ("after", after))
    }
    write_coco(held, args.out / HELD_OUT_FILE)
    export_model(model, args.out, args.licence, {"heldOut": {"photos": len(held), **trials}})
    print(f"On {len(held)} held-out photos, after training on {len(kept)}:\n")
    print(score_table({"Before": before, "After": after}))
    if after.exact_count < before.exact_count or (after.mask_ap or 0) < (before.mask_ap or 0):
        print("\nThe new model is worse by count or by outline. Keep the old one, or label more photos.")
    print(f"\nWrote {args.out}. Import it under Settings, or with: lyco model import {args.out}")
