"""The networks that the ripeness paper compares its own with, from their libraries."""

from torch import Tensor, nn
from torch.nn import functional

from ..errors import InputError
from ..training.recipe import Recipe

BACKBONE = "resnet18"


class SegFormer(nn.Module):
    """B0. It comes from transformers, because segmentation-models-pytorch's encoder forbids commercial use."""

    def __init__(self, outputs: int) -> None:
        from transformers import SegformerConfig, SegformerForSemanticSegmentation

        super().__init__()
        self.segformer = SegformerForSemanticSegmentation(SegformerConfig(num_labels=outputs))

    def forward(self, pictures: Tensor) -> Tensor:
        return functional.interpolate(self.segformer(pictures).logits, pictures.shape[2:], mode="bilinear")


def build_baseline(recipe: Recipe, outputs: int) -> nn.Module:
    if recipe.architecture == "segformer":
        return SegFormer(outputs)
    import segmentation_models_pytorch as smp

    network = {"unet": smp.Unet, "pspnet": smp.PSPNet}[recipe.architecture]
    backbone = recipe.backbone or BACKBONE
    try:
        return network(f"tu-{backbone}", encoder_weights="imagenet" if recipe.pretrained else None, classes=outputs)
    except (RuntimeError, ValueError) as error:
        raise InputError(f"{backbone} cannot be a backbone: {error}") from error
