"""Building blocks shared by the finder and the outliner."""

from torch import Tensor, nn
from torch.nn import functional


def conv_block(inputs: int, outputs: int, stride: int = 1, kernel: int = 3, activate: bool = True) -> nn.Sequential:
    layers = [nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False), nn.BatchNorm2d(outputs)]
    return nn.Sequential(*layers, nn.ReLU()) if activate else nn.Sequential(*layers)


def upsample(features: Tensor) -> Tensor:
    return functional.interpolate(features, scale_factor=2.0)


class Residual(nn.Module):
    def __init__(self, channels: int) -> None:
        super().__init__()
        self.first = conv_block(channels, channels)
        self.second = conv_block(channels, channels, activate=False)

    def forward(self, features: Tensor) -> Tensor:
        return functional.relu(features + self.second(self.first(features)))


def encoder_level(inputs: int, outputs: int, residuals: int = 1) -> nn.Sequential:
    """Halves the resolution."""
    return nn.Sequential(conv_block(inputs, outputs, stride=2), *(Residual(outputs) for _ in range(residuals)))


class TransformerBlock(nn.Module):
    """Pre-norm self-attention over tokens of shape (batch, count, channels)."""

    def __init__(self, channels: int, heads: int = 4) -> None:
        super().__init__()
        self.heads = heads
        self.head_width = channels // heads
        self.attention_norm = nn.LayerNorm(channels)
        self.feed_forward_norm = nn.LayerNorm(channels)
        self.query_key_value = nn.Linear(channels, 3 * channels)
        self.projection = nn.Linear(channels, channels)
        self.feed_forward = nn.Sequential(
            nn.Linear(channels, 2 * channels), nn.ReLU(), nn.Linear(2 * channels, channels)
        )

    def forward(self, tokens: Tensor) -> Tensor:
        tokens = tokens + self.projection(self.attend(self.attention_norm(tokens)))
        return tokens + self.feed_forward(self.feed_forward_norm(tokens))

    def attend(self, tokens: Tensor) -> Tensor:
        packed = self.query_key_value(tokens).reshape(tokens.shape[0], -1, 3, self.heads, self.head_width)
        query, key, value = packed.permute(2, 0, 3, 1, 4).unbind(0)
        weights = ((query * self.head_width**-0.5) @ key.transpose(2, 3)).softmax(-1)
        return (weights @ value).transpose(1, 2).flatten(2)
