import json
from dataclasses import replace

import numpy as np
import pytest
from conftest import COLOURS
from lyco_training.labels.read import read_labels
from lyco_training.labels.rle import decode_mask
from lyco_training.training import views
from lyco_training.training.recipe import AUGMENTATIONS, Recipe
from lyco_training.training.samples import load_sample


@pytest.mark.parametrize("augmentation", AUGMENTATIONS)
@pytest.mark.parametrize("longest", [96, 60])
def test_masks_move_with_the_picture(augmentation, longest, discs, monkeypatch):
    monkeypatch.setattr(views, "recolour", lambda random, rgb, augmentation: rgb)
    recipe = replace(Recipe(), side=160, view=192, augmentation=augmentation)
    for seed, photo in enumerate(read_labels(discs)):
        view = views.make_view(np.random.default_rng(seed), load_sample(photo, tuple(COLOURS), longest), recipe)
        redness = view.rgb[..., 0].astype(int) - view.rgb[..., 1]
        assert view.regions
        for region in view.regions:
            painted, mask = redness < -50 if region.label else redness > 85, region.mask(redness.shape)
            assert (painted & mask).sum() / (painted | mask).sum() > 0.88


def test_scenes_are_repeatable_and_their_tips_lie_on_their_masks(tmp_path, run):
    for name in "ab":
        run("compose", tmp_path / name, "--count", 8)
    assert (tmp_path / "a" / "000008.jpg").read_bytes() == (tmp_path / "b" / "000008.jpg").read_bytes()
    annotations = json.loads((tmp_path / "a" / "labels.json").read_text())["annotations"]
    errors = []
    for each in (each for each in annotations if "stem_to_tip" in each and not each["occluded"]):
        stem, tip = np.reshape(each["stem_to_tip"], (2, 2))
        pixels = np.argwhere(decode_mask(each["segmentation"], 512, 512))[:, ::-1] + 0.5
        errors.append(((pixels - tip) @ (tip - stem)).max() / np.linalg.norm(tip - stem))
    assert len(errors) > 5
    assert -1 < np.median(errors) <= 0


def test_a_crowd_is_neither_fruit_nor_background(discs):
    photo = read_labels(discs)[0]
    photo.annotations[0] = replace(photo.annotations[0], is_crowd=True)
    sample = load_sample(photo, tuple(COLOURS))
    assert len(sample.regions) == 1
    assert not sample.rgb[decode_mask(photo.annotations[0].segmentation, 64, 96) > 0].any()
