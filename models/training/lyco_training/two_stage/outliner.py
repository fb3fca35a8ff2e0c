"""The outliner sees one fruit, cut from the full picture, and gives its mask."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .layers import conv_block, encoder_level, upsample

# The crop is wider than the finder's box, so that a box which falls short does not cut off a pointed tip.
CROP_MARGIN = 1.25
CROP_PADDING_PX = 2
OWN_IOU, IS_TOMATO = 0, 1


class Outliner(nn.Module):
    """A small U-Net on RGB crops of 96 to 160 px, in 0..1.

    Gives the centred fruit's mask logits, logits of its own IoU and of "is a tomato", and a logit for each class.
    """

    def __init__(self, classes: int) -> None:
        super().__init__()
        self.encode2 = conv_block(3, 16, stride=2)
        self.encode4 = encoder_level(16, 32)
        self.encode8 = encoder_level(32, 64)
        self.encode16 = encoder_level(64, 96, residuals=2)
        self.narrow16 = conv_block(96, 64, kernel=1)
        self.decode8 = conv_block(64, 64)
        self.narrow8 = conv_block(64, 32, kernel=1)
        self.decode4 = conv_block(32, 32)
        self.narrow4 = conv_block(32, 16, kernel=1)
        self.decode2 = conv_block(16, 16)
        self.mask_head = nn.Conv2d(16, 4, 3, padding=1)
        self.fruit_head = nn.Linear(96, 2)
        self.class_head = nn.Linear(96, classes)

    def forward(self, crops: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        at2 = self.encode2(crops)
        at4 = self.encode4(at2)
        at8 = self.encode8(at4)
        at16 = self.encode16(at8)
        decoded = self.decode8(at8 + upsample(self.narrow16(at16)))
        decoded = self.decode4(at4 + upsample(self.narrow8(decoded)))
        decoded = self.decode2(at2 + upsample(self.narrow4(decoded)))
        pooled = at16.mean((2, 3))
        return (
            functional.pixel_shuffle(self.mask_head(decoded), 2)[:, 0],
            self.fruit_head(pooled),
            self.class_head(pooled),
        )


def crop_windows(boxes: Tensor) -> Tensor:
    centres = (boxes[:, :2] + boxes[:, 2:]) / 2
    halves = (boxes[:, 2:] - boxes[:, :2]) / 2 * CROP_MARGIN + CROP_PADDING_PX
    return torch.cat([centres - halves, centres + halves], 1)
