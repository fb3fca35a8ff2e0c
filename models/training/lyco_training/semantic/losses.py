"""The ripeness paper's loss, and those that it compares it with. Each takes logits and a map of class numbers."""

import torch
from torch import Tensor
from torch.nn import functional

from ..training.recipe import Recipe

NEIGHBOURS = 512


def one_hot(logits: Tensor, target: Tensor) -> Tensor:
    return torch.zeros_like(logits).scatter_(1, target[:, None], 1)


def paper_loss(logits: Tensor, target: Tensor, beta: float, tau: float) -> Tensor:
    """Equations 6 to 8, with each pixel as a sample: its Dice term sums over the classes."""
    log_p, truth = (logits / tau).log_softmax(1), one_hot(logits, target)
    p = log_p.exp()
    dice = 1 - 2 * (truth * p).sum(1) / (truth + p * p).sum(1)
    return beta * dice.mean() + (1 - beta) * functional.nll_loss(log_p, target)


def tversky_index(logits: Tensor, target: Tensor, miss_weight: float) -> Tensor:
    """For each class, over the batch. With a weight of a half it is the Dice coefficient."""
    p, truth = logits.softmax(1), one_hot(logits, target)
    hit, missed, imagined = ((a * b).sum((0, 2, 3)) for a, b in ((p, truth), (1 - p, truth), (p, 1 - truth)))
    return (hit + 1) / (hit + miss_weight * missed + (1 - miss_weight) * imagined + 1)


def soft_nearest_neighbour(logits: Tensor, target: Tensor, tau: float) -> Tensor:
    """Frosst and others (2019), on a sample of pixels: how seldom a pixel's near neighbours share its class."""
    chosen = torch.randperm(target.numel())[:NEIGHBOURS]
    points, labels = logits.movedim(1, -1).flatten(0, 2)[chosen], target.flatten()[chosen]
    is_other = ~torch.eye(len(labels), dtype=torch.bool, device=labels.device)
    nearness = (-(points[:, None] - points).square().sum(2) / tau).masked_fill(~is_other, -torch.inf).log_softmax(1)
    is_alike = (labels[:, None] == labels) & is_other
    has_alike = is_alike.any(1)
    return -nearness[has_alike].masked_fill(~is_alike[has_alike], -torch.inf).logsumexp(1).mean()


def semantic_loss(logits: Tensor, target: Tensor, recipe: Recipe) -> Tensor:
    match recipe.loss:
        case "paper":
            return paper_loss(logits, target, recipe.beta, recipe.tau)
        case "focal-tversky":  # with Abraham and Khan's (2019) α of 0.7 and γ of 4/3
            return ((1 - tversky_index(logits, target, 0.7)).clamp(min=1e-6) ** 0.75).mean()
        case "dice-entropy":
            return functional.cross_entropy(logits, target) + 1 - tversky_index(logits, target, 0.5).mean()
        case "soft-nearest-neighbour":  # It only groups pixels, so cross-entropy says which group is which class.
            return functional.cross_entropy(logits, target) + soft_nearest_neighbour(logits, target, recipe.tau)
    return functional.cross_entropy(logits, target)
