"""Everything that decides what a run learns. It is stored in each checkpoint."""

from dataclasses import dataclass, replace
from typing import Any

from ..errors import InputError

SEMANTIC = ("conv-transformer", "unet", "pspnet", "segformer")
ARCHITECTURES = ("two-stage", *SEMANTIC, "mask-rcnn")
LOSSES = ("paper", "cross-entropy", "dice-entropy", "focal-tversky", "soft-nearest-neighbour")
AUGMENTATIONS = ("bench", "greenhouse", "paper", "none")
LEARNING_RATES = {"adamw": 2e-3, "adadelta": 1.0}
FINE_TUNING_SHARE = 0.15


@dataclass(frozen=True)
class Recipe:
    architecture: str = "two-stage"
    side: int = 448
    """A photo's longer side as the network sees it."""
    view: int = 320
    """The side of the square cut from it for training."""
    batch: int = 8
    augmentation: str = "bench"
    optimiser: str = "adamw"
    learning_rate: float = LEARNING_RATES["adamw"]
    loss: str = "paper"
    beta: float = 0.9
    tau: float = 1.5
    transformers: int = 3
    backbone: str | None = None
    pretrained: bool = False
    seed: int = 0
    crop: int = 160
    one_size: bool = False
    """Two-stage: search a photo at `side` alone, and not at several sizes as on a bench."""
    mirror: bool = False
    score: float = 0.6
    """What scores no more than this is not reported."""


def make_recipe(chosen: dict[str, Any], start: Recipe | None = None) -> Recipe:
    """What is not chosen comes from the checkpoint to start from, or else suits the architecture."""
    architecture = chosen.get("architecture", (start or Recipe()).architecture)
    if start:
        for name in ("architecture", "backbone", "transformers"):
            if chosen.get(name, getattr(start, name)) != getattr(start, name):
                raise InputError(f"--{name} cannot differ from that of the checkpoint to start from")
    base = start or Recipe(architecture)
    if not start and architecture != "two-stage":
        base = replace(base, augmentation="paper", score=0.5)
    if not start and architecture in SEMANTIC:
        base = replace(base, optimiser="adadelta", batch=16)
    rate = LEARNING_RATES[chosen.get("optimiser", base.optimiser)]
    if start or architecture == "mask-rcnn":
        rate *= FINE_TUNING_SHARE
    recipe = replace(base, **{"learning_rate": rate, **chosen})
    if recipe.view % 32:
        raise InputError("--view must be a multiple of 32")
    if architecture not in SEMANTIC and (unused := {"loss", "beta", "tau"} & chosen.keys()):
        raise InputError(f"--{unused.pop()} applies to semantic networks, and not to {architecture}")
    if architecture != "conv-transformer" and "transformers" in chosen:
        raise InputError("--transformers applies to conv-transformer only")
    if architecture in ("two-stage", "segformer") and recipe.backbone:
        raise InputError(f"--backbone does not apply to {architecture}")
    if recipe.pretrained and not recipe.backbone:
        raise InputError("--pretrained needs a --backbone")
    return recipe
