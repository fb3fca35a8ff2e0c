import json

import numpy as np
import pytest
from conftest import ROOT
from lyco_training.metrics.average_precision import AveragePrecision
from lyco_training.metrics.pixels import PixelScores
from sklearn.metrics import f1_score, jaccard_score, roc_auc_score


def test_pixel_scores_agree_with_scikit_learn():
    random = np.random.default_rng(0)
    truth = random.choice(4, (3, 60, 50), p=[0.7, 0.15, 0.1, 0.05])
    odds = np.exp(np.eye(4)[truth] * 1.5 + random.normal(size=(*truth.shape, 4)))
    probabilities = odds / odds.sum(-1, keepdims=True)
    scores = PixelScores(3)
    for labelled, planes in zip(truth, probabilities, strict=True):
        scores.add_classes(labelled, planes.argmax(-1))
        scores.add_probabilities(labelled, planes.transpose(2, 0, 1)[1:])
    pixels = truth.ravel(), probabilities.argmax(-1).ravel()
    assert scores.iou() == pytest.approx(jaccard_score(*pixels, average=None)[1:])
    assert scores.dice() == pytest.approx(f1_score(*pixels, average=None)[1:])
    areas = roc_auc_score(truth.ravel(), probabilities.reshape(-1, 4), multi_class="ovr", average=None)
    assert scores.auc() == pytest.approx(areas[1:], abs=1e-4)


def test_average_precision_agrees_with_cocos_own_summary():
    reference = json.loads((ROOT / "test" / "golden" / "pycocotools.json").read_text())
    precision = AveragePrecision(3)
    for image in reference["images"]:
        precision.add_photo(image["height"], image["width"])
        for each in (each for each in reference["truths"] if each["image_id"] == image["id"]):
            precision.add_truth(each["category_id"], each["segmentation"], each["iscrowd"])
        for each in (each for each in reference["guesses"] if each["image_id"] == image["id"]):
            precision.add_guess(each["category_id"], each["segmentation"], each["score"])
    for kind in ("segm", "bbox"):
        assert precision.result(kind) == pytest.approx(reference[kind])
