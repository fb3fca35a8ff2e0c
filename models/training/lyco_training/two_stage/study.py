"""Reads the two checkpoints of Lyco's feasibility study, from which the shipped models descend."""

from torch import Tensor

from ..training.recipe import Recipe
from .model import TwoStage

CLASSES = ("ripe", "half-ripe", "unripe")


def from_study(saved: dict[str, Tensor]) -> TwoStage:
    """Its layers have other names but the same order, and each network has one head where ours has two."""
    model = TwoStage(Recipe(), CLASSES)
    tensors: list[Tensor] = []
    for name, tensor in saved.items():
        if name.endswith(("head.weight", "1.c.weight")):
            bias = saved[name.replace("weight", "bias")]
            parts = (slice(0, 5), slice(5, 8)) if "head" in name else (slice(3, 5), slice(0, 3))
            tensors += [values[part] for part in parts for values in (tensor, bias)]
        elif not name.endswith(("head.bias", "1.c.bias")):
            tensors.append(tensor)
    model.load_state_dict(dict(zip(model.state_dict(), tensors, strict=True)))
    return model.eval()
