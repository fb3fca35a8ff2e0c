"""Times what a user would otherwise put together. speed.mts runs it, and reads one JSON object from its last line."""

import json
import os
import statistics
import sys
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

os.environ.update(ORT_DISABLE_TELEMETRY="1", YOLO_OFFLINE="1", YOLO_AUTOINSTALL="0", YOLO_VERBOSE="0")

import cv2
import numpy as np
import onnxruntime
import torch
from pyefd import elliptic_fourier_descriptors
from sklearn.ensemble import RandomForestClassifier
from torchvision.models.detection import maskrcnn_resnet50_fpn
from ultralytics import YOLO
from ultralytics.nn.tasks import SegmentationModel
from ultralytics.utils import ops

Size = tuple[int, int]

REPEATS = 9
SMALL, DENSE = (384, 640), (576, 1024)


def median_ms(work: Callable[[], object], repeats: int = REPEATS) -> float:
    times = []
    for _ in range(repeats + 2):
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


@cache
def exported_yolo(folder: Path, size: Size) -> YOLO:
    """Built from its configuration with three classes. Random weights cost the same as trained ones."""
    model = YOLO("yolo26n-seg.yaml")
    model.model = SegmentationModel("yolo26n-seg.yaml", nc=3, verbose=False)
    model.model.args, model.model.task = {"imgsz": size, "data": None}, "segment"
    model.model.pt_path = str(folder / f"yolo-{size[0]}.pt")
    return YOLO(model.export(format="onnx", imgsz=size, simplify=False), task="segment")


def masks_of(frame: dict, bgr: np.ndarray) -> tuple[list[np.ndarray], torch.Tensor]:
    """An untrained network finds nothing, so the masks that it makes are timed and Lyco's are then measured."""
    outlines = [np.array(outline, np.int32) for outline in frame["outlines"]]
    masks = [cv2.fillPoly(np.zeros(bgr.shape[:2], np.uint8), [outline], 1) for outline in outlines]
    return masks, torch.tensor([[*outline.min(0), *outline.max(0)] for outline in outlines], dtype=torch.float32)


def measure(bgr: np.ndarray, masks: list[np.ndarray], forest: RandomForestClassifier) -> None:
    rows = []
    for mask in masks:
        contour = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_NONE)[0][0]
        x, y, width, height = cv2.boundingRect(contour)
        box = np.s_[y : y + height, x : x + width]
        cv2.mean(cv2.cvtColor(bgr[box], cv2.COLOR_BGR2Lab), mask[box])
        distal = contour[contour[:, 0, 1] > y + 2 * height / 3, 0]
        rows.append(elliptic_fourier_descriptors(distal, 10, normalize=True).ravel())
    forest.predict(rows)


def time_yolo(folder: Path, frame: dict, forest: RandomForestClassifier, size: Size, decodes: bool = False) -> float:
    decoded = cv2.imread(frame["file"])
    yolo = exported_yolo(folder, size)
    masks, boxes = masks_of(frame, decoded)
    prototypes, weights = torch.randn(32, size[0] // 4, size[1] // 4), torch.randn(len(masks), 32)

    def grade() -> None:
        bgr = cv2.imread(frame["file"]) if decodes else decoded
        yolo.predict(bgr, imgsz=size, retina_masks=True, conf=0.99)
        ops.process_mask_native(prototypes, weights, boxes, bgr.shape[:2])
        measure(bgr, masks, forest)

    return median_ms(grade)


def time_yolo_network(folder: Path) -> float:
    session = onnxruntime.InferenceSession(exported_yolo(folder, SMALL).model_name, providers=["CPUExecutionProvider"])
    pixels = np.random.default_rng(1).random((1, 3, *SMALL), np.float32)
    return median_ms(lambda: session.run(None, {"images": pixels}), 100)


def time_mask_rcnn(frame: dict, forest: RandomForestClassifier) -> float:
    """With no threshold, it draws as many masks as it is allowed, which is the true number of fruit."""
    bgr = cv2.imread(frame["file"])
    masks, _ = masks_of(frame, bgr)
    limits = {"box_score_thresh": 0, "box_detections_per_img": len(masks)}
    network = maskrcnn_resnet50_fpn(weights=None, weights_backbone=None, num_classes=4, **limits).eval()

    def grade() -> None:
        with torch.inference_mode():
            network([torch.from_numpy(cv2.cvtColor(bgr, cv2.COLOR_BGR2RGB)).permute(2, 0, 1) / 255])
        measure(bgr, masks, forest)

    return median_ms(grade, 3)


def main() -> None:
    folder = Path(sys.argv[1])
    forest_figures, forest = time_forest(folder)
    frames, large = (json.loads((folder / f"{name}.json").read_text()) for name in ("frames", "large"))
    figures = {
        "forest": forest_figures,
        "networkMs": time_yolo_network(folder),
        "framesMs": [time_yolo(folder, each, forest, SMALL if each["count"] < 50 else DENSE) for each in frames],
        "largePhotoMs": time_yolo(folder, large, forest, (480, 640), decodes=True),
        "maskRcnnMs": time_mask_rcnn(frames[1], forest),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main()
