"""From labelled photos and options to a trained network."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch

from ..architectures import build
from ..errors import InputError
from ..labels.photos import classes_of
from ..segmenter import Segmenter
from .checkpoint import FILE_NAME, carry_over, load_checkpoint
from .loop import STATE_FILE, Budget, Progress, Trainer
from .recipe import make_recipe
from .views import Source

MOST_CLASSES = 254


@dataclass
class Run:
    folder: Path
    budget: Budget
    device: str = "cpu"
    resume: bool = False
    workers: int = 0

    def __post_init__(self) -> None:
        if not self.resume and any((self.folder / name).exists() for name in (STATE_FILE, FILE_NAME)):
            raise InputError(f"{self.folder} holds a run already. Add --resume to go on with it, or change --out")


def train(
    sources: list[Source], chosen: dict[str, Any], start: Segmenter | None, run: Run
) -> tuple[Segmenter, Progress]:
    photos = [photo for source in sources for photo in source.photos]
    classes = tuple(classes_of(photos))
    if not 0 < len(classes) <= MOST_CLASSES:
        raise InputError(f"The training photos have {len(classes)} classes, and need from 1 to {MOST_CLASSES}")
    if not start and not any(annotation.is_outline for photo in photos for annotation in photo.annotations):
        raise InputError("The labels are all boxes, which cannot teach a new network to outline. Use fine-tune")
    recipe = make_recipe(chosen, start.recipe if start else None)
    torch.manual_seed(recipe.seed)
    model = carry_over(start, recipe, classes) if start else build(recipe, classes)
    trainer = Trainer(model.to(run.device, memory_format=torch.channels_last), run.folder, start is not None)
    if run.resume:
        trainer.resume()
    trainer.run(sources, run.budget, run.workers)
    return load_checkpoint(run.folder).to(run.device), trainer.progress
