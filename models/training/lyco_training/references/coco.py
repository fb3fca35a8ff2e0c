"""Writes random labels and guesses, with the scores that pycocotools and scikit-learn give them."""

from importlib.metadata import version
from typing import Any

import numpy as np
from pycocotools import mask as coco_mask
from pycocotools.coco import COCO
from pycocotools.cocoeval import COCOeval
from sklearn.metrics import f1_score, jaccard_score

from ..labels.photos import ellipse
from ..labels.rle import decode_mask, encode_mask, rle_box
from .golden import write_golden

WIDTH, HEIGHT, PHOTOS, CLASSES = 120, 90, 12, 3


def entry(number: int, photo: int, label: int | np.integer, shape: np.ndarray) -> dict[str, Any]:
    rle = encode_mask(decode_mask([ellipse(*shape)], HEIGHT, WIDTH))
    about = {"id": number, "image_id": photo, "category_id": int(label), "area": int(coco_mask.area(rle))}
    return {**about, "segmentation": rle, "bbox": rle_box(rle), "iscrowd": 0}


def class_maps(entries: list[dict[str, Any]]) -> np.ndarray:
    maps = np.zeros((PHOTOS, HEIGHT, WIDTH), np.uint8)
    for each in sorted(entries, key=lambda each: (each.get("score", 1), -each["bbox"][2] * each["bbox"][3])):
        maps[each["image_id"]][coco_mask.decode(each["segmentation"]) > 0] = each["category_id"] + 1
    return maps.ravel()


def main() -> None:
    random = np.random.default_rng(1)
    truths: list[dict[str, Any]] = []
    guesses: list[dict[str, Any]] = []
    for photo in random.integers(PHOTOS, size=50).tolist():
        shape, label = random.uniform([0, 0, 6, 6, 0], [WIDTH, HEIGHT, 22, 22, 3]), random.integers(CLASSES)
        truths.append(entry(len(truths) + 1, photo, label, shape) | {"iscrowd": int(random.random() < 0.1)})
        for _ in range(random.choice([0, 1, 1, 1, 2])):
            near = shape + random.normal(0, [1.5, 1.5, 1, 1, 0.1])
            guess = entry(len(guesses) + 1, photo, label if random.random() < 0.85 else random.integers(CLASSES), near)
            guesses.append(guess | {"score": round(random.random(), 6)})
    images = [{"id": i, "file_name": f"{i}.png", "width": WIDTH, "height": HEIGHT} for i in range(PHOTOS)]
    coco = COCO()
    coco.dataset = {"images": images, "annotations": truths, "categories": [{"id": i} for i in range(CLASSES)]}
    coco.createIndex()
    scores = {}
    for kind in ("segm", "bbox"):
        evaluation = COCOeval(coco, coco.loadRes([dict(guess) for guess in guesses]), kind)
        evaluation.evaluate()
        evaluation.accumulate()
        evaluation.summarize()
        scores[kind] = evaluation.stats[:2]
    for name, score in (("iou", jaccard_score), ("dice", f1_score)):
        scores[name] = score(class_maps(truths), class_maps(guesses), average=None)[1:]
    content = {"pycocotools": version("pycocotools"), "images": images, "truths": truths, "guesses": guesses}
    write_golden("pycocotools", content | scores)


if __name__ == "__main__":
    main()
