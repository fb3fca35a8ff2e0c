"""The finder's loss: CenterNet's focal loss on a heat map, and generalised IoU on boxes near each centre."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional
from torchvision.ops import generalized_box_iou_loss

from ..regions import Region
from .finder import BOX_CHANNELS, STRIDE, cell_boxes

# The peak is flat this far out, so that a centre on the border of two cells does not halve its score.
FLAT_TOP_PX = 5.5


@dataclass
class Targets:
    """For each cell of each view."""

    heat: Tensor
    boxes: Tensor
    labels: Tensor
    box_weights: Tensor
    """These add up to one over each fruit, so that a large fruit counts no more than a small one."""


def view_targets(regions: list[Region], cells: int) -> tuple[Tensor, ...]:
    # The extra box lies far outside, so that a view of an empty bench needs no case of its own.
    boxes = torch.tensor([region.box for region in regions] + [(-999, -999, -990, -990)], dtype=torch.float32)
    labels = torch.tensor([region.label for region in regions] + [0])
    centres, spreads = (boxes[:, :2] + boxes[:, 2:]) / 2, ((boxes[:, 2:] - boxes[:, :2]) * 0.11).clamp(min=3.2)
    offsets = (((torch.arange(cells) + 0.5) * STRIDE - centres[..., None]).abs() - FLAT_TOP_PX).clamp(min=0)
    bells = (-((offsets / spreads[..., None]).clamp(max=8) ** 2) / 2).exp()
    each = bells[:, 1, :, None] * bells[:, 0, None, :]
    heat, owner = each.max(0)
    return heat, boxes[owner], labels[owner], heat * (heat > 0.1) / each.sum((1, 2)).clamp(min=1e-3)[owner]


def make_targets(regions: list[list[Region]], cells: int, device: torch.device) -> Targets:
    columns = zip(*(view_targets(some, cells) for some in regions), strict=True)
    return Targets(*(torch.stack(column).to(device) for column in columns))


def view_weights(regions: list[list[Region]]) -> Tensor:
    """A full tray must not drown out a lone fruit."""
    return torch.tensor([(len(some) + 3) ** -0.6 for some in regions])


def finder_loss(raw: Tensor, targets: Targets, weights: Tensor) -> Tensor:
    weights = weights.to(raw.device)[:, None, None]
    logits, is_peak = raw[:, 0], targets.heat > 0.999
    missed = (1 - logits.sigmoid()) ** 2 * functional.logsigmoid(logits)
    imagined = (1 - targets.heat) ** 4 * logits.sigmoid() ** 2 * functional.logsigmoid(-logits)
    centre_loss = -(weights * torch.where(is_peak, missed, imagined)).sum() / (weights * is_peak).sum().clamp(min=1)
    near = targets.box_weights > 0
    box_weights = (weights * targets.box_weights)[near]
    box_loss = generalized_box_iou_loss(cell_boxes(raw)[near], targets.boxes[near])
    class_logits = raw[:, BOX_CHANNELS:].permute(0, 2, 3, 1)[near]
    class_loss = functional.cross_entropy(class_logits, targets.labels[near], reduction="none")
    return centre_loss + ((5 * box_loss + 0.5 * class_loss) * box_weights).sum() / box_weights.sum().clamp(min=1)
