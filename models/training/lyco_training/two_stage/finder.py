"""The finder sees the whole frame, small, and marks the centre and box of each fruit."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from .layers import Residual, TransformerBlock, conv_block, encoder_level, upsample

STRIDE = 8
SIDE_MULTIPLE = 32
BOX_CHANNELS = 5


class Finder(nn.Module):
    """A residual encoder fused with transformer blocks, and a decoder with skips.

    Takes RGB in 0..1. Gives, at stride 8: centre logit (1), box (4) and a logit for each class.
    """

    def __init__(self, classes: int) -> None:
        super().__init__()
        self.encode8 = nn.Sequential(conv_block(3, 16, 2), conv_block(16, 32, 2), conv_block(32, 48, 2), Residual(48))
        self.encode16 = encoder_level(48, 80)
        self.encode32 = encoder_level(80, 128)
        # A convolution encodes position, so that one set of weights serves any frame size.
        self.position = nn.Conv2d(128, 128, 5, padding=2, groups=128)
        self.transformer = nn.Sequential(*(TransformerBlock(128) for _ in range(3)), nn.LayerNorm(128))
        self.narrow32 = conv_block(128, 80, kernel=1)
        self.decode16 = conv_block(80, 80)
        self.narrow16 = conv_block(80, 48, kernel=1)
        self.decode8 = nn.Sequential(conv_block(48, 48), conv_block(48, 48))
        self.head = nn.Conv2d(48, BOX_CHANNELS, 1)
        self.class_head = nn.Conv2d(48, classes, 1)
        # Nearly every cell is empty, and a new network that knows so learns sooner.
        nn.init.constant_(self.head.bias[:1], -3)

    def forward(self, frames: Tensor) -> Tensor:
        at8 = self.encode8(frames)
        at16 = self.encode16(at8)
        at32 = self.fuse_context(self.encode32(at16))
        at16 = self.decode16(at16 + upsample(self.narrow32(at32)))
        at8 = self.decode8(at8 + upsample(self.narrow16(at16)))
        return torch.cat([self.head(at8), self.class_head(at8)], 1)

    def fuse_context(self, features: Tensor) -> Tensor:
        tokens = (features + self.position(features)).flatten(2).transpose(1, 2)
        context = self.transformer(tokens).transpose(1, 2).reshape_as(features)
        return features * context.sigmoid() + context


def peak_heat(raw: Tensor) -> Tensor:
    """Centre probability where it is a local maximum, and zero elsewhere: (batch, 1, rows, columns)."""
    heat = raw[:, :1].sigmoid()
    return torch.where(heat == functional.max_pool2d(heat, 3, 1, 1), heat, torch.zeros_like(heat))


def box_reach(raw: Tensor) -> Tensor:
    """Pixels from each cell's centre to the left, top, right and bottom of its box: (batch, 4, rows, columns)."""
    return raw[:, 1:5].clamp(max=5).exp() * 16


def cell_boxes(raw: Tensor) -> Tensor:
    """Each cell's left, top, right and bottom in pixels of the input: (batch, rows, columns, 4)."""
    down, across = ((torch.arange(count, device=raw.device) + 0.5) * STRIDE for count in raw.shape[2:])
    centres = torch.stack(torch.meshgrid(across, down, indexing="xy"), -1)
    reach = box_reach(raw).permute(0, 2, 3, 1)
    return torch.cat([centres - reach[..., :2], centres + reach[..., 2:]], -1)
