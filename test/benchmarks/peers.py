"""Times what a user would otherwise put together. speed.mts runs it, and reads one JSON object from its last line."""

import json
import os
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

os.environ.update(ORT_DISABLE_TELEMETRY="1", YOLO_OFFLINE="1", YOLO_AUTOINSTALL="0", YOLO_VERBOSE="0")

import cv2
import numpy as np
import torch
from pyefd import elliptic_fourier_descriptors
from sklearn.ensemble import RandomForestClassifier
from ultralytics import YOLO
from ultralytics.nn.tasks import SegmentationModel
from ultralytics.utils import ops

REPEATS = 9


def median_ms(work: Callable[[], object]) -> float:
    times = []
    for _ in range(REPEATS + 2):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times[2:])


def time_forest(folder: Path) -> tuple[dict[str, float], RandomForestClassifier]:
    data = json.loads((folder / "forest.json").read_text())
    rows, labels, tests = (np.array(data[name]) for name in ("rows", "labels", "tests"))
    forest = RandomForestClassifier(100, random_state=1, n_jobs=1)
    fit_ms = median_ms(lambda: forest.fit(rows, labels))
    predict_ms = median_ms(lambda: forest.predict(tests))
    return {"fitMs": fit_ms, "predictMs": predict_ms, "accuracy": forest.score(tests, data["truth"])}, forest


def exported_yolo(folder: Path, size: tuple[int, int]) -> YOLO:
    """Built from its configuration with three classes. Random weights cost the same as trained ones."""
    model = YOLO("yolo26n-seg.yaml")
    model.model = SegmentationModel("yolo26n-seg.yaml", nc=3, verbose=False)
    model.model.args, model.model.task = {"imgsz": size, "data": None}, "segment"
    model.model.pt_path = str(folder / f"yolo-{size[1]}.pt")
    return YOLO(model.export(format="onnx", imgsz=size, simplify=False), task="segment")


def time_frame(folder: Path, frame: dict, forest: RandomForestClassifier) -> float:
    """An untrained network finds nothing, so the masks that it makes are timed and Lyco's are then measured."""
    bgr = cv2.imread(frame["file"])
    size = (384, 640) if len(frame["outlines"]) < 50 else (576, 1024)
    yolo = exported_yolo(folder, size)
    outlines = [np.array(outline, np.int32) for outline in frame["outlines"]]
    masks = [cv2.fillPoly(np.zeros(bgr.shape[:2], np.uint8), [outline], 1) for outline in outlines]
    boxes = torch.tensor([[*outline.min(0), *outline.max(0)] for outline in outlines], dtype=torch.float32)
    prototypes, weights = torch.randn(32, size[0] // 4, size[1] // 4), torch.randn(len(masks), 32)

    def grade() -> None:
        yolo.predict(bgr, imgsz=size, retina_masks=True, conf=0.99)
        ops.process_mask_native(prototypes, weights, boxes, bgr.shape[:2])
        rows = []
        for mask in masks:
            contour = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0][0]
            x, y, width, height = cv2.boundingRect(contour)
            box = np.s_[y : y + height, x : x + width]
            cv2.mean(cv2.cvtColor(bgr[box], cv2.COLOR_BGR2Lab), mask[box])
            distal = contour[contour[:, 0, 1] > y + 2 * height / 3, 0]
            rows.append(elliptic_fourier_descriptors(distal, 10, normalize=True).ravel())
        forest.predict(rows)

    return median_ms(grade)


def main() -> None:
    folder = Path(sys.argv[1])
    forest_figures, forest = time_forest(folder)
    frames = json.loads((folder / "frames.json").read_text())
    print(json.dumps({"forest": forest_figures, "framesMs": [time_frame(folder, each, forest) for each in frames]}))


if __name__ == "__main__":
    main()
