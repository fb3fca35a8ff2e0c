"""Builds the network that a recipe names. Each is imported when wanted, because the libraries are slow to load."""

from .segmenter import Segmenter
from .training.recipe import SEMANTIC, Recipe


def build(recipe: Recipe, classes: tuple[str, ...]) -> Segmenter:
    if recipe.architecture in SEMANTIC:
        from .semantic.model import Semantic

        return Semantic(recipe, classes)
    if recipe.architecture == "mask-rcnn":
        from .mask_rcnn import MaskRcnn

        return MaskRcnn(recipe, classes)
    from .two_stage.model import TwoStage

    return TwoStage(recipe, classes)
