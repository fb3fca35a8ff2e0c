"""torchvision's Mask R-CNN, which the shape paper uses. Its instances may overlap, so it can learn a fruit's parts."""

from collections import OrderedDict
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from torchvision.models.detection import MaskRCNN
from torchvision.models.detection.image_list import ImageList
from torchvision.ops.feature_pyramid_network import FeaturePyramidNetwork, LastLevelMaxPool

from .onnx_graph import Shapes, from_rgba_bytes
from .regions import Prediction, paste
from .segmenter import Segmenter
from .semantic.encoder import timm_features
from .square_input import export_square, normalised, square_frame
from .training.recipe import Recipe
from .training.samples import Sample
from .training.views import as_tensor

BACKBONE = "resnet50"
MASK_PX = 28
# Fewer than torchvision's, which are for COCO's 800 px and 80 classes; but with no cap at 100 instances.
SIZES = {
    "rpn_post_nms_top_n_train": 512,
    "rpn_post_nms_top_n_test": 500,
    "box_batch_size_per_image": 64,
    "box_detections_per_img": 500,
}


class Pyramid(nn.Module):
    out_channels = 256

    def __init__(self, name: str, pretrained: bool) -> None:
        super().__init__()
        self.body, widths = timm_features(name, pretrained, (4, 8, 16, 32))
        self.pyramid = FeaturePyramidNetwork(widths, self.out_channels, LastLevelMaxPool())

    def forward(self, pictures: Tensor) -> dict[str, Tensor]:
        return self.pyramid(OrderedDict((str(i), features) for i, features in enumerate(self.body(pictures))))


def run_heads(network: MaskRCNN, pictures: Tensor, features: dict[str, Tensor], targets: list | None) -> tuple:
    """All of torchvision's forward pass but its resizing, and its pasting of masks at full size."""
    sizes = [tuple(pictures.shape[2:])] * len(pictures)
    proposals, proposal_losses = network.rpn(ImageList(pictures, sizes), features, targets)
    found, losses = network.roi_heads(features, proposals, sizes, targets)
    return found, {**proposal_losses, **losses}


class MaskRcnnGraph(nn.Module):
    """Windows, class numbers, scores, and each window's mask as values that are positive inside it."""

    def __init__(self, network: MaskRCNN) -> None:
        super().__init__()
        self.network = network

    def forward(self, frame: Tensor) -> tuple[Tensor, ...]:
        pictures = normalised(from_rgba_bytes(frame))
        found = run_heads(self.network, pictures, self.network.backbone(pictures), None)[0][0]
        # A border of one cell closes each mask, and its window grows to match.
        boxes = found["boxes"]
        cell = (boxes[:, 2:] - boxes[:, :2]) / MASK_PX
        windows = torch.cat([boxes[:, :2] - cell, boxes[:, 2:] + cell], 1)
        masks = functional.pad(found["masks"].reshape(-1, MASK_PX, MASK_PX), (1, 1, 1, 1)) - 0.5
        return windows, found["labels"].float() - 1, found["scores"], masks


def targets_of(view: Sample, device: torch.device) -> dict[str, Tensor]:
    masks = np.array([region.mask(view.rgb.shape) for region in view.regions], np.uint8)
    return {
        "boxes": torch.tensor([region.box for region in view.regions], dtype=torch.float32).reshape(-1, 4).to(device),
        "labels": torch.tensor([region.label + 1 for region in view.regions], dtype=torch.int64, device=device),
        "masks": torch.from_numpy(masks.reshape(-1, *view.rgb.shape[:2])).to(device),
    }


class MaskRcnn(Segmenter):
    class_layers = ("network.roi_heads.box_predictor", "network.roi_heads.mask_predictor.mask_fcn_logits")

    def __init__(self, recipe: Recipe, classes: tuple[str, ...]) -> None:
        super().__init__(recipe, classes)
        self.network = MaskRCNN(Pyramid(recipe.backbone or BACKBONE, recipe.pretrained), len(classes) + 1, **SIZES)

    def loss(self, views: list[Sample]) -> Tensor:
        pictures = normalised(as_tensor([view.rgb for view in views], self.device))
        with self.fast_arithmetic():
            features = {name: maps.float() for name, maps in self.network.backbone(pictures).items()}
            losses = run_heads(self.network, pictures, features, [targets_of(view, self.device) for view in views])[1]
        return torch.stack([loss.float() for loss in losses.values()]).sum()

    @torch.no_grad()
    def predict(self, rgb: np.ndarray, floor: float) -> Prediction:
        frame, width, height = square_frame(rgb, self.recipe, self.device)
        windows, labels, scores, masks = (output.cpu().numpy() for output in MaskRcnnGraph(self.network)(frame))
        windows *= np.tile([rgb.shape[1] / width, rgb.shape[0] / height], 2)
        kept = np.flatnonzero(scores > floor)
        regions = [paste(masks[i], windows[i].tolist(), rgb.shape, int(labels[i]), float(scores[i])) for i in kept]
        return Prediction([region for region in regions if region])

    def export(self, folder: Path) -> dict[str, Any]:
        outputs: Shapes = {"windows": ["found", 4], "labels": ["found"], "scores": ["found"]}
        outputs["masks"] = ["found", MASK_PX + 2, MASK_PX + 2]
        return {"kind": "mask-rcnn", **export_square(MaskRcnnGraph(self.network), self.recipe, outputs, folder)}
