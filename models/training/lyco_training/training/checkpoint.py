"""Checkpoints: a recipe, the class names and the weights. They hold no code, so loading one runs none."""

import pickle
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from ..architectures import build
from ..errors import InputError
from ..segmenter import Segmenter
from ..two_stage.study import from_study
from .recipe import Recipe

FORMAT = 1
FILE_NAME = "checkpoint.pt"


def save_whole(content: dict[str, Any], path: Path) -> None:
    """A run that is killed while it saves keeps the file from before."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    torch.save(content, partial)
    partial.replace(path)


def load_file(path: Path) -> dict[str, Any]:
    try:
        content = torch.load(path, map_location="cpu", weights_only=True)
    except FileNotFoundError as error:
        raise InputError(f"{path} does not exist") from error
    except (pickle.UnpicklingError, RuntimeError, EOFError, OSError, KeyError) as error:
        raise InputError(f"{path} is damaged, or is not a checkpoint") from error
    if not isinstance(content, dict):
        raise InputError(f"{path} is not a checkpoint")
    return content


def halved(tensor: Tensor) -> Tensor:
    """Kernels and matrices, which are nearly all of the size, lose nothing that matters in float16."""
    return tensor.half() if tensor.is_floating_point() and tensor.dim() > 1 else tensor


def save_checkpoint(model: Segmenter, path: Path) -> None:
    weights = {name: halved(tensor.cpu()).contiguous() for name, tensor in model.state_dict().items()}
    save_whole({"format": FORMAT, "recipe": asdict(model.recipe), "classes": model.classes, "weights": weights}, path)


def load_checkpoint(path: Path) -> Segmenter:
    """`path` is a checkpoint, or a run or model folder that holds one."""
    path = path / FILE_NAME if path.is_dir() else path
    content = load_file(path)
    if "0.head.weight" in content:
        return from_study(content)
    if content.get("format") != FORMAT:
        raise InputError(f"{path} is not a checkpoint of this version of Lyco")
    model = build(replace(Recipe(**content["recipe"]), pretrained=False), tuple(content["classes"]))
    model.load_state_dict(content["weights"])
    return model.eval()


def carry_over(start: Segmenter, recipe: Recipe, classes: tuple[str, ...]) -> Segmenter:
    """A network with the weights of `start`, for these classes."""
    is_same = set(classes) <= set(start.classes) and len(classes) > 1 or classes == start.classes
    model = build(replace(recipe, pretrained=False), start.classes if is_same else classes)
    kept = {k: v for k, v in start.state_dict().items() if is_same or not k.startswith(model.class_layers)}
    model.load_state_dict(kept, strict=is_same)
    return model


@torch.no_grad()
def blend_weights(model: Segmenter, earlier: Segmenter) -> None:
    """Halfway between weights before and after fine-tuning lies a network with much of what each does well."""
    if {model.recipe.architecture, earlier.recipe.architecture} != {"two-stage"}:
        raise InputError("--blend applies to two-stage models only")
    theirs = earlier.state_dict()
    for name, own in model.state_dict().items():
        if not name.startswith(model.class_layers) and own.is_floating_point():
            own.lerp_(theirs[name], 0.5)
