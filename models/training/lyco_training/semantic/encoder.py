"""The ripeness paper's encoder, and timm's in its place."""

from dataclasses import dataclass

from torch import Tensor, nn
from torch.nn import functional

from ..errors import InputError
from ..two_stage.layers import conv_block, upsample

# The paper gives no widths. It has 11 shape-preservation blocks, and three or four blocks at each level.
WIDTHS = (16, 24, 48, 96, 160)
PRESERVING_BLOCKS = (2, 2, 2, 2, 3)


@dataclass
class Level:
    features: Tensor
    """What the decoder's skip carries."""
    maxima: Tensor | None = None
    """Where each value that max pooling passed on came from."""


class ShapePreservingBlock(nn.Module):
    """Four convolutions, four batch normalisations and two ReLUs, at one resolution."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.first = nn.Sequential(conv_block(inputs, outputs, activate=False), conv_block(outputs, outputs, kernel=1))
        self.second = nn.Sequential(
            conv_block(outputs, outputs, activate=False), conv_block(outputs, outputs, kernel=1, activate=False)
        )

    def forward(self, features: Tensor) -> Tensor:
        features = self.first(features)
        return functional.relu(features + self.second(features))


class ResidualBlock(nn.Module):
    """Three convolutions, three batch normalisations, two ReLUs and a max pooling."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.branch = nn.Sequential(conv_block(channels, channels), conv_block(channels, channels, activate=False))
        self.shortcut = conv_block(channels, channels, kernel=1, activate=False)
        self.pool = nn.MaxPool2d(2, return_indices=True)

    def forward(self, features: Tensor) -> tuple[Tensor, Level]:
        features = functional.relu(self.shortcut(features) + self.branch(features))
        pooled, maxima = self.pool(features)
        return pooled, Level(features, maxima)


class PaperEncoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.levels = nn.ModuleList(
            nn.Sequential(
                *(ShapePreservingBlock(width if i else before, width) for i in range(count)), ResidualBlock(width)
            )
            for before, width, count in zip((3, *WIDTHS[:-1]), WIDTHS, PRESERVING_BLOCKS, strict=True)
        )
        pairs = list(zip(WIDTHS[:-1], WIDTHS[1:], strict=True))
        self.downwards = nn.ModuleList(nn.Conv2d(fine, coarse, 1) for fine, coarse in pairs)
        self.upwards = nn.ModuleList(nn.Conv2d(coarse, fine, 1) for fine, coarse in pairs)

    def forward(self, features: Tensor) -> tuple[Tensor, list[Level]]:
        levels = []
        for blocks in self.levels:
            features, level = blocks(features)
            levels.append(level)
        # The paper's "butterfly": each depth is summed with its neighbours, resampled to its size.
        own = [level.features for level in levels]
        for i, (down, up) in enumerate(zip(self.downwards, self.upwards, strict=True)):
            levels[i + 1].features = levels[i + 1].features + down(functional.avg_pool2d(own[i], 2))
            levels[i].features = levels[i].features + upsample(up(own[i + 1]))
        return features, levels


def timm_features(name: str, pretrained: bool, strides: tuple[int, ...]) -> tuple[nn.Module, list[int]]:
    """A timm model that gives its feature maps at these strides, and their widths."""
    import timm

    if not timm.is_model(name):
        raise InputError(f"timm has no model called {name}")
    try:
        model = timm.create_model(name, pretrained, features_only=True, out_indices=tuple(range(-len(strides), 0)))
    except (RuntimeError, AssertionError, IndexError) as error:
        raise InputError(f"{name} cannot be a backbone: {error}") from error
    if tuple(model.feature_info.reduction()) != strides:
        raise InputError(f"{name} cannot be a backbone, which needs feature maps at strides {strides}")
    return model, model.feature_info.channels()


class TimmEncoder(nn.Module):
    """These halve by strides and not by pooling, so the decoder has no maxima to unpool to."""

    def __init__(self, name: str, pretrained: bool) -> None:
        super().__init__()
        self.backbone, widths = timm_features(name, pretrained, (2, 4, 8, 16, 32))
        narrowed = zip((3, *widths), (*WIDTHS, WIDTHS[-1]), strict=True)
        self.narrow = nn.ModuleList(conv_block(inputs, outputs, kernel=1) for inputs, outputs in narrowed)

    def forward(self, pictures: Tensor) -> tuple[Tensor, list[Level]]:
        maps = zip(self.narrow, (pictures, *self.backbone(pictures)), strict=True)
        *skips, deepest = (narrow(features) for narrow, features in maps)
        return deepest, [Level(features) for features in skips]
