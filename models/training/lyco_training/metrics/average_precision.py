"""Average precision of masks, and of the boxes fitted to them, by pycocotools."""

import contextlib
import io
from typing import Any

from pycocotools import mask as coco_mask
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval

from ..labels.rle import Rle, rle_box

# COCO's own cap of 100 would cut a full tray short.
MOST_A_PHOTO = 10_000


class AveragePrecision:
    def __init__(self, classes: int) -> None:
        self.categories = [{"id": label} for label in range(classes)]
        self.images: list[dict[str, int]] = []
        self.truths: list[dict[str, Any]] = []
        self.guesses: list[dict[str, Any]] = []

    def add_photo(self, height: int, width: int) -> None:
        self.images.append({"id": len(self.images), "height": height, "width": width})

    def append(self, entries: list[dict[str, Any]], label: int, rle: Rle, **more: float) -> None:
        entry = {"id": len(entries) + 1, "image_id": len(self.images) - 1, "category_id": label, "iscrowd": 0}
        entries.append(entry | {"segmentation": rle, "bbox": rle_box(rle), "area": float(coco_mask.area(rle)), **more})

    def add_truth(self, label: int, rle: Rle, is_crowd: bool) -> None:
        self.append(self.truths, label, rle, iscrowd=int(is_crowd))

    def add_guess(self, label: int, rle: Rle, score: float) -> None:
        self.append(self.guesses, label, rle, score=score)

    def as_coco(self, annotations: list[dict[str, Any]]) -> COCO:
        coco = COCO()
        coco.dataset = {"images": self.images, "categories": self.categories, "annotations": annotations}
        coco.createIndex()
        return coco

    def result(self, kind: str) -> tuple[float | None, float | None]:
        """Of "segm" or "bbox": over overlaps of 0.5 to 0.95, and at 0.5 alone."""
        with contextlib.redirect_stdout(io.StringIO()):
            evaluation = COCOeval(self.as_coco(self.truths), self.as_coco(self.guesses), kind)
            evaluation.params.maxDets, evaluation.params.areaRng = [MOST_A_PHOTO], [[0, 1e10]]
            evaluation.evaluate()
            evaluation.accumulate()
        precision = evaluation.eval["precision"]
        if (precision < 0).all():
            return None, None
        return float(precision[precision >= 0].mean()), float(precision[0][precision[0] >= 0].mean())
