"""The network of the ripeness paper: a convolutional encoder and decoder, fused with a transformer on patches."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from ..training.recipe import Recipe
from ..two_stage.layers import TransformerBlock, conv_block, upsample
from .encoder import WIDTHS, Level, PaperEncoder, TimmEncoder

# One patch for each cell of the encoder's deepest features.
PATCH_PX = 32
TOKEN_WIDTH = 128
POSITION_GRID = 16
TAPS = 3


class PaperTransformerBlock(TransformerBlock):
    """The paper's equation 5 adds the feed-forward output to the normalised sum, and not to the raw one."""

    def forward(self, tokens: Tensor) -> Tensor:
        attended = self.feed_forward_norm(tokens + self.projection(self.attend(self.attention_norm(tokens))))
        return attended + self.feed_forward(attended)


class PatchTransformer(nn.Module):
    def __init__(self, encoders: int) -> None:
        super().__init__()
        self.project = nn.Conv2d(3, TOKEN_WIDTH, PATCH_PX, PATCH_PX)
        self.positions = nn.Parameter(torch.randn(1, TOKEN_WIDTH, POSITION_GRID, POSITION_GRID) * 0.02)
        self.encoders = nn.Sequential(*(PaperTransformerBlock(TOKEN_WIDTH) for _ in range(encoders)))

    def forward(self, pictures: Tensor) -> Tensor:
        patches = self.project(pictures)
        patches = patches + functional.interpolate(self.positions, patches.shape[2:], mode="bilinear")
        return self.encoders(patches.flatten(2).transpose(1, 2)).transpose(1, 2).reshape_as(patches)


class Fusion(nn.Module):
    """f_d = f_e * p_t: each patch's projection is a filter that is convolved with the encoder's features there."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.to_filters = nn.Conv2d(TOKEN_WIDTH, TAPS * TAPS * channels, 1)
        # The filters start near the identity, so that an untrained transformer does not scramble the features.
        nn.init.normal_(self.to_filters.weight, std=0.005)
        self.to_filters.bias = nn.Parameter(torch.eye(TAPS * TAPS)[TAPS * TAPS // 2].repeat_interleave(channels))

    def forward(self, features: Tensor, projections: Tensor) -> Tensor:
        rows, columns = features.shape[2:]
        padded = functional.pad(features, (TAPS // 2,) * 4)
        shifted = [padded[:, :, y : y + rows, x : x + columns] for y in range(TAPS) for x in range(TAPS)]
        filters = self.to_filters(projections).chunk(TAPS * TAPS, 1)
        return torch.stack([values * weights for values, weights in zip(shifted, filters, strict=True)]).sum(0)


def unpool(features: Tensor, level: Level) -> Tensor:
    if level.maxima is None:
        return upsample(features)
    if not torch.onnx.is_in_onnx_export():
        return functional.max_unpool2d(features, level.maxima, 2)
    # The exporter has no unpooling. This gives the same values.
    rows, columns = level.features.shape[2:]
    is_maximum = upsample(level.maxima.float()) == torch.arange(rows * columns).reshape(rows, columns).float()
    return upsample(features) * is_maximum


class ConvTransformer(nn.Module):
    def __init__(self, recipe: Recipe, outputs: int) -> None:
        super().__init__()
        self.encoder = TimmEncoder(recipe.backbone, recipe.pretrained) if recipe.backbone else PaperEncoder()
        self.transformer = PatchTransformer(recipe.transformers) if recipe.transformers else None
        self.fusion = Fusion(WIDTHS[-1]) if recipe.transformers else None
        steps = zip(WIDTHS, (WIDTHS[0], *WIDTHS[:-1]), strict=True)
        self.rescale = nn.ModuleList(conv_block(inputs, narrower) for inputs, narrower in steps)
        self.head = nn.Conv2d(WIDTHS[0], outputs, 1)

    def forward(self, pictures: Tensor) -> Tensor:
        features, levels = self.encoder(pictures)
        if self.transformer and self.fusion:
            features = self.fusion(features, self.transformer(pictures))
        for level, rescale in reversed(list(zip(levels, self.rescale, strict=True))):
            features = rescale(unpool(features, level) + level.features)
        return self.head(features)
