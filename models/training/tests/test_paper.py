import math
from collections import Counter

import cv2
import numpy as np
import pytest
import torch
from lyco_training.semantic.conv_transformer import ConvTransformer, Fusion, PaperTransformerBlock
from lyco_training.semantic.encoder import ResidualBlock, ShapePreservingBlock
from lyco_training.semantic.losses import paper_loss, semantic_loss
from lyco_training.semantic.model import opened
from lyco_training.training.recipe import LOSSES, Recipe, make_recipe
from torch import nn
from torch.nn import functional


def layers_of(module):
    return Counter(type(layer) for layer in module.modules())


def test_the_network_has_the_papers_blocks():
    layers = layers_of(ConvTransformer(Recipe(), 4))
    assert [layers[kind] for kind in (ShapePreservingBlock, ResidualBlock, PaperTransformerBlock)] == [11, 5, 3]
    assert [layers_of(ShapePreservingBlock(3, 8))[kind] for kind in (nn.Conv2d, nn.BatchNorm2d)] == [4, 4]
    assert [layers_of(ResidualBlock(8))[kind] for kind in (nn.Conv2d, nn.BatchNorm2d, nn.MaxPool2d)] == [3, 3, 1]
    assert layers_of(ConvTransformer(Recipe(transformers=0), 4))[PaperTransformerBlock] == 0


def test_its_defaults_are_the_papers():
    recipe = make_recipe({"architecture": "conv-transformer"})
    assert (recipe.beta, recipe.tau, recipe.optimiser, recipe.learning_rate, recipe.batch) == (
        0.9,
        1.5,
        "adadelta",
        1,
        16,
    )


@pytest.mark.parametrize("options", [{}, {"transformers": 0}, {"backbone": "resnet10t"}])
def test_every_weight_takes_part(options):
    network = ConvTransformer(Recipe(**options), 4)
    logits = network(torch.rand(2, 3, 64, 96))
    logits.square().sum().backward()
    assert logits.shape == (2, 4, 64, 96)
    assert [name for name, weights in network.named_parameters() if weights.grad is None] == []


def test_fusion_is_a_convolution_with_the_projection_as_its_filter():
    fusion, features, projection = Fusion(5), torch.randn(1, 5, 4, 6), torch.randn(1, 128, 1, 1) * 9
    kernel = fusion.to_filters(projection).reshape(3, 3, 5).permute(2, 0, 1)[:, None]
    expected = functional.conv2d(features, kernel, padding=1, groups=5)
    assert torch.allclose(fusion(features, projection.expand(1, 128, 4, 6)), expected, atol=1e-5)


def test_the_loss_of_one_pixel_by_equations_6_to_8():
    # At a temperature of 1.5 these logits give probabilities of 3/4 and 1/4.
    logits = torch.tensor([1.5 * math.log(3), 0]).reshape(1, 2, 1, 1)
    dice, entropy = 1 - 2 * 0.75 / (1 + 0.75**2 + 0.25**2), -math.log(0.75)
    loss = paper_loss(logits, torch.zeros(1, 1, 1, dtype=torch.long), 0.9, 1.5)
    assert loss.item() == pytest.approx(0.9 * dice + 0.1 * entropy, rel=1e-5)


@pytest.mark.parametrize("loss", LOSSES)
def test_following_each_loss_leads_to_the_labels(loss):
    torch.manual_seed(0)
    target, logits = torch.randint(3, (2, 6, 6)), (torch.randn(2, 3, 6, 6) / 10).requires_grad_()
    optimiser = torch.optim.Adam([logits], 0.2)
    for _ in range(60):
        optimiser.zero_grad()
        semantic_loss(logits, target, Recipe(loss=loss)).backward()
        optimiser.step()
    assert torch.equal(logits.argmax(1), target)


def test_opening_agrees_with_opencv():
    margins = cv2.blur(np.random.default_rng(0).normal(size=(40, 50)).astype(np.float32), (3, 3))
    expected = cv2.morphologyEx((margins > 0).astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3)))
    assert 0 < expected.sum() < (margins > 0).sum()
    assert np.array_equal(opened(torch.from_numpy(margins)[None])[0].numpy() > 0, expected)
