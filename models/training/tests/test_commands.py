import json
from dataclasses import replace

import numpy as np
import onnxruntime
import pytest
import torch
from conftest import ROOT, write_discs
from lyco_training.labels.photos import read_rgb
from lyco_training.model_folder import export_model
from lyco_training.semantic.model import SemanticGraph
from lyco_training.square_input import square_frame
from lyco_training.training.checkpoint import load_checkpoint
from lyco_training.training.loop import Trainer

TINY = ("--side", 96, "--view", 64, "--batch", 4)


def scores_both_ways(run, lyco, folder, discs, *options):
    run("export", folder, folder / "model", *options)
    ours = json.loads(run("evaluate", folder, discs, "--json", *options))
    return ours, json.loads(lyco("evaluate", discs, "--model", folder / "model", "--json"))


@pytest.mark.parametrize(
    "options",
    [
        ("--architecture", "conv-transformer", "--steps", 60),
        ("--architecture", "two-stage", "--steps", 150, "--crop", 32, "--one-size", "--augmentation", "greenhouse"),
    ],
    ids=lambda options: options[1],
)
def test_a_new_network_learns_and_lyco_grades_with_it(options, discs, tmp_path, run, lyco):
    assert "2 held-out photos" in run("train", discs, "--out", tmp_path, *TINY, *options)
    ours, stations = scores_both_ways(run, lyco, tmp_path, discs)
    assert ours["mean_iou"] > 0.8
    assert stations["meanIou"] == pytest.approx(ours["mean_iou"], abs=0.02)
    assert stations["mask"]["ap50"] == pytest.approx(ours["mask_ap50"], abs=0.05)
    fruits = json.loads(lyco("grade", discs / "0.png", "--model", tmp_path / "model", "--json"))["fruits"]
    assert sorted((fruit["class"], fruit["ripeness"]) for fruit in fruits) == [("ripe",) * 2, ("unripe",) * 2]


def test_lyco_finds_what_mask_rcnn_finds(discs, tmp_path, run, lyco):
    options = ("--architecture", "mask-rcnn", "--backbone", "test_resnet", "--steps", 1, "--hold-out", 0, "--batch", 2)
    run("train", discs, "--out", tmp_path, *TINY, *options)
    model = load_checkpoint(tmp_path)
    # One step teaches nothing, so every mask is made to fill its box.
    torch.nn.init.constant_(model.network.roi_heads.mask_predictor.mask_fcn_logits.bias, 50)
    torch.nn.init.constant_(model.network.roi_heads.box_predictor.cls_score.bias[1], 5)
    model.network.roi_heads.detections_per_img = 4
    export_model(model, tmp_path / "model", "MIT")
    expected = model.predict(read_rgb(discs / "0.png"), 0.5).regions
    fruits = json.loads(lyco("grade", discs / "0.png", "--model", tmp_path / "model", "--json"))["fruits"]
    assert fruits
    for fruit in fruits:
        region = min(
            expected, key=lambda region: abs(region.left - fruit["box"][0]) + abs(region.top - fruit["box"][1])
        )
        assert (fruit["class"], fruit["score"]) == ("ripe", pytest.approx(region.score, abs=0.002))
        assert fruit["box"][:2] == pytest.approx(region.box[:2], abs=1)


def test_baselines_are_compared_and_export_to_the_same_values(discs, tmp_path, run):
    variants = ("unet --backbone test_resnet", "pspnet --backbone test_resnet", "segformer")
    chosen = [word for variant in variants for word in ("--variant", variant)]
    table = run("compare", discs, discs, "--out", tmp_path, "--steps", 2, *TINY, *chosen)
    assert [row.split("|")[1].strip() for row in table.splitlines()[2:]] == list(variants)
    for folder in (path for path in tmp_path.iterdir() if path.is_dir()):
        run("export", folder, folder)
        model = load_checkpoint(folder)
        frame = square_frame(read_rgb(discs / "0.png"), model.recipe, model.device)[0]
        exported = onnxruntime.InferenceSession(folder / "network.onnx").run(None, {"frame": frame.numpy()})
        for theirs, ours in zip(exported, SemanticGraph(model.network)(frame), strict=True):
            assert np.allclose(theirs, ours.detach(), atol=1e-3)


def test_a_resumed_run_ends_as_an_unbroken_one(discs, tmp_path, run, monkeypatch):
    options = (discs, *TINY, "--crop", 32, "--steps", 6, "--hold-out", 0)
    run("train", *options, "--out", tmp_path / "whole")
    learn = Trainer.learn_from

    def cut_off(trainer, views):
        if trainer.progress.step == 3:
            raise OSError("The power failed")
        return learn(trainer, views)

    with monkeypatch.context() as patch:
        patch.setattr("lyco_training.training.loop.SAVE_EVERY_S", 0)
        patch.setattr(Trainer, "learn_from", cut_off)
        run("train", *options, "--out", tmp_path / "broken", refused=True)
    broken = ("train", *options, "--out", tmp_path / "broken")
    assert "Add --resume" in run(*broken, refused=True)
    assert "started with seed 0, and not 5" in run(*broken, "--resume", "--seed", 5, refused=True)
    run(*broken, "--resume")
    whole, resumed = (load_checkpoint(tmp_path / name).state_dict() for name in ("whole", "broken"))
    assert all(torch.equal(whole[name], resumed[name]) for name in whole)


def test_fine_tuning_reports_before_and_after_and_the_station_takes_its_model(tmp_path, run, lyco):
    photos, out = write_discs(tmp_path / "photos", 5, 300, 200), tmp_path / "our bench"
    assert "--rename '*=tomato'" in run("fine-tune", photos, "--out", out, refused=True)
    options = ("--rename", "*=tomato", "--steps", 3, "--batch", 2, "--view", 128, "--rehearse", 2)
    printed = run("fine-tune", photos, "--out", out, *options)
    assert all(words in printed for words in ("On 1 held-out photos, after training on 4", "| Before", "| After"))
    lyco("model", "import", out)
    lyco("model", "use", "our bench")
    scores = json.loads(lyco("evaluate", out / "held-out.json", "--json"))
    held_out = json.loads((out / "manifest.json").read_text())["heldOut"]
    assert (scores["model"]["name"], scores["exactCounts"]) == ("our bench", held_out["after"]["exactCount"])


def test_the_shipped_graphs_are_those_of_the_shipped_checkpoint(discs):
    model, rgb = load_checkpoint(ROOT / "models" / "bench"), read_rgb(discs / "0.png")[:, :64]
    crops = np.dstack([rgb, rgb[..., :1]])[None]
    logits, _ = onnxruntime.InferenceSession(ROOT / "models" / "bench" / "outliner.onnx").run(None, {"crops": crops})
    assert np.allclose(logits, model.outliner(torch.from_numpy(rgb).permute(2, 0, 1)[None] / 255)[0].detach(), atol=0.1)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (("--tau", 2), "--tau applies to semantic networks"),
        (("--view", 100), "multiple of 32"),
        (("--architecture", "conv-transformer", "--backbone", "resnet19"), "timm has no model called resnet19"),
        (("--start", __file__), "is not a checkpoint"),
        (("--weights", 1, 2), "one number for each"),
    ],
)
def test_bad_options_are_refused_and_leave_nothing(options, cause, discs, tmp_path, run):
    assert cause in run("train", discs, "--out", tmp_path / "run", *options, refused=True)
    assert not (tmp_path / "run").exists()


def test_a_mirrored_model_outlines_a_mirrored_photo_alike():
    model = load_checkpoint(ROOT / "models" / "bench")
    model.recipe = replace(model.recipe, mirror=True)
    (finder, outliner), frame = model.networks(), torch.rand(1, 3, 64, 96)
    assert torch.allclose(finder(frame), finder(frame.flip(3)).flip(3)[:, [0, 3, 2, 1, 4, 5]], atol=1e-3)
    assert torch.allclose(outliner(frame)[0], outliner(frame.flip(3))[0].flip(2), atol=1e-3)
