"""The finder and the outliner, trained together."""

from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from ..regions import Prediction
from ..segmenter import Segmenter
from ..training.recipe import Recipe
from ..training.samples import Sample
from ..training.views import as_tensor
from .crops import Crop, decoy_crops, fruit_crops
from .export import export_graphs
from .finder import Finder
from .finder_loss import finder_loss, make_targets, view_weights
from .mirror import MirroredFinder, MirroredOutliner
from .outliner import IS_TOMATO, OWN_IOU, Outliner
from .segment import segment

FRUIT_CROPS_A_VIEW = 2
DECOYS_A_VIEW = 0.6


def mask_loss(logits: Tensor, own_iou: Tensor, cover: Tensor) -> Tensor:
    ours, theirs = logits > 0, cover > 0.5
    iou = (ours & theirs).sum((1, 2)) / (ours | theirs).sum((1, 2)).clamp(min=1)
    return 16 * binary_cross_entropy_with_logits(logits, cover) + binary_cross_entropy_with_logits(own_iou, iou)


class TwoStage(Segmenter):
    class_layers = ("finder.class_head", "outliner.class_head")

    def __init__(self, recipe: Recipe, classes: tuple[str, ...]) -> None:
        super().__init__(recipe, classes)
        self.finder = Finder(len(classes))
        self.outliner = Outliner(len(classes))

    def loss(self, views: list[Sample]) -> Tensor:
        with self.fast_arithmetic():
            raw = self.finder(as_tensor([view.rgb for view in views], self.device)).float()
        regions = [view.regions for view in views]
        targets, weights = make_targets(regions, raw.shape[2], self.device), view_weights(regions)
        fruit = fruit_crops(views, weights, FRUIT_CROPS_A_VIEW * len(views), self.recipe.crop)
        decoys = decoy_crops(views, raw.detach(), round(DECOYS_A_VIEW * len(views)), self.recipe.crop)
        loss = finder_loss(raw, targets, weights)
        return loss + self.outliner_loss(fruit, decoys) if fruit else loss

    def outliner_loss(self, fruit: list[Crop], decoys: list[Crop]) -> Tensor:
        with self.fast_arithmetic():
            outputs = self.outliner(as_tensor([crop.rgb for crop in fruit + decoys], self.device))
        logits, verdicts, classes = (output.float() for output in outputs)
        is_fruit = torch.arange(len(logits), device=self.device) < len(fruit)
        labels = torch.tensor([crop.label for crop in fruit], device=self.device)
        loss = 2 * binary_cross_entropy_with_logits(verdicts[:, IS_TOMATO], is_fruit.float())
        loss += 0.5 * cross_entropy(classes[: len(fruit)], labels, label_smoothing=0.05)
        covers = {i: crop.cover for i, crop in enumerate(fruit) if crop.cover is not None}
        if covers:
            cover = torch.from_numpy(np.stack(list(covers.values()))).to(self.device) / 255
            loss += mask_loss(logits[list(covers)], verdicts[list(covers), OWN_IOU], cover)
        return loss

    def networks(self) -> tuple[nn.Module, nn.Module]:
        if self.recipe.mirror:
            return MirroredFinder(self.finder), MirroredOutliner(self.outliner)
        return self.finder, self.outliner

    def predict(self, rgb: np.ndarray, floor: float) -> Prediction:
        return Prediction(segment(*self.networks(), self.recipe, rgb, floor))

    def export(self, folder: Path) -> dict[str, Any]:
        return export_graphs(*self.networks(), self.recipe, self.classes, folder)
