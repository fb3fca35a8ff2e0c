"""Loads a checkpoint that holds both networks."""

from pathlib import Path

import torch
from torch import nn

from .finder import Finder
from .outliner import Outliner


def load_networks(checkpoint: Path) -> tuple[Finder, Outliner]:
    """Matches tensors by position, finder first, so that a checkpoint does not depend on layer names."""
    finder, outliner = Finder(), Outliner()
    both = nn.ModuleList([finder, outliner])
    saved = torch.load(checkpoint, map_location="cpu", weights_only=True)
    names = list(both.state_dict())
    if len(saved) != len(names):
        raise ValueError(f"{checkpoint} holds {len(saved)} tensors, but a finder and an outliner have {len(names)}")
    both.load_state_dict(dict(zip(names, saved.values(), strict=True)))
    both.eval()
    return finder, outliner
