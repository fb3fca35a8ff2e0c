import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
import torch
from lyco_training.__main__ import main
from lyco_training.labels.photos import ellipse
from PIL import Image, ImageDraw

ROOT = Path(__file__).parents[3]
COLOURS = {"ripe": (210, 40, 30), "unripe": (70, 170, 50)}

torch.set_num_threads(1)


def write_discs(folder, count, width=96, height=64):
    """A COCO set that any network learns in seconds: a red and a green disc on grey."""
    folder.mkdir(parents=True)
    random = np.random.default_rng(0)
    images, annotations = [], []
    for number in range(count):
        image = Image.new("RGB", (width, height), (150, 150, 150))
        for place, label in enumerate(random.permutation(2).tolist()):
            x, y = (0.25 + place / 2) * width + random.uniform(-4, 4), height / 2 + random.uniform(-8, 8)
            points = ellipse(x, y, *random.uniform(0.14, 0.18, 2) * width)
            ImageDraw.Draw(image).polygon([value - 0.5 for value in points], list(COLOURS.values())[label])
            annotations.append(
                {"id": len(annotations), "image_id": number, "category_id": label, "segmentation": [points]}
            )
        image.save(folder / f"{number}.png")
        images.append({"id": number, "file_name": f"{number}.png", "width": width, "height": height})
    categories = [{"id": label, "name": name} for label, name in enumerate(COLOURS)]
    (folder / "labels.json").write_text(
        json.dumps({"images": images, "annotations": annotations, "categories": categories})
    )
    return folder


@pytest.fixture(scope="session")
def discs(tmp_path_factory):
    return write_discs(tmp_path_factory.mktemp("sets") / "番茄 discs", 10)


@pytest.fixture
def run(capsys):
    """Runs a command, and gives what it printed; or its complaint, if it is expected to be refused."""

    def run(*arguments, refused=False):
        status = main([str(argument) for argument in arguments])
        printed = capsys.readouterr()
        assert status == (2 if refused else 0), printed.err
        return printed.err if refused else printed.out

    return run


@pytest.fixture
def lyco(tmp_path):
    """Runs the station's built command line."""
    script = ROOT / "out" / "main" / "lyco.js"
    if not script.exists():
        pytest.skip("needs `npm run build`")

    def lyco(*arguments):
        environment = {**os.environ, "LYCO_DATA_DIR": str(tmp_path / "station")}
        done = subprocess.run(["node", script, *map(str, arguments)], capture_output=True, text=True, env=environment)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return lyco
