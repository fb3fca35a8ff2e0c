"""Train several recipes on the same budget, and score them on the same photos."""

import argparse
import re
import shlex
from pathlib import Path

from . import options

VARIANTS = ("conv-transformer", "unet", "pspnet", "segformer", "mask-rcnn", "two-stage")


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_labels(parser)
    parser.add_argument("test", type=Path, help="labels of the photos to score on")
    parser.add_argument("--out", type=Path, required=True, help="folder for the runs and the table")
    variant = f"an architecture and its own options, as in 'conv-transformer --tau 2' (default: {', '.join(VARIANTS)})"
    parser.add_argument("--variant", action="append", help=variant)
    options.add_budget(parser)
    options.add_recipe(parser)


def recipe_of(variant: str, args: argparse.Namespace) -> dict[str, object]:
    parser = argparse.ArgumentParser(f"--variant '{variant}'")
    options.add_recipe(parser)
    return options.chosen_recipe(args) | options.chosen_recipe(
        parser.parse_args(["--architecture", *shlex.split(variant)])
    )


def run(args: argparse.Namespace) -> None:
    recipes = {variant: recipe_of(variant, args) for variant in args.variant or VARIANTS}
    photos, test = options.read_sets([args.labels, args.test], args.rename)

    from ..metrics.evaluate import evaluate
    from ..metrics.report import score_table
    from ..training.loop import STATE_FILE
    from ..training.recipe import make_recipe
    from ..training.run import train
    from ..training.views import Source

    for chosen in recipes.values():  # so that a mistake in the last is not found hours later
        make_recipe(chosen)
    scores, costs = {}, {}
    for variant, chosen in recipes.items():
        plan = options.planned_run(args, args.out / re.sub(r"[^\w.]+", "-", variant))
        plan.resume = args.resume and (plan.folder / STATE_FILE).exists()
        model, progress = train([Source(photos)], chosen, None, plan)
        scores[variant] = evaluate(model, test)
        millions = sum(weights.numel() for weights in model.parameters()) / 1e6
        costs[variant] = {"Parameters": f"{millions:.1f} M", "Views": progress.step * model.recipe.batch}
        (args.out / "comparison.md").write_text(score_table(scores, costs) + "\n", "utf-8")
    print(score_table(scores, costs))
