"""Averages each network over its input and the mirror image, which is steadier and takes twice as long."""

import torch
from torch import Tensor, nn


class MirroredFinder(nn.Module):
    def __init__(self, finder: nn.Module) -> None:
        super().__init__()
        self.finder = finder

    def forward(self, frame: Tensor) -> Tensor:
        plain, mirrored = self.finder(torch.cat([frame, frame.flip(3)])).chunk(2)
        # In a mirror, the reach to the box's left is that to its right.
        heat, left, top, right, rest = mirrored.flip(3).tensor_split([1, 2, 3, 4], 1)
        return (plain + torch.cat([heat, right, top, left, rest], 1)) / 2


class MirroredOutliner(nn.Module):
    def __init__(self, outliner: nn.Module) -> None:
        super().__init__()
        self.outliner = outliner

    def forward(self, crops: Tensor) -> tuple[Tensor, ...]:
        outputs = self.outliner(torch.cat([crops, crops.flip(3)]))
        logits, *others = (both.reshape(2, -1, *both.shape[1:]) for both in outputs)
        return (logits[0] + logits[1].flip(2)) / 2, *(both.mean(0) for both in others)
