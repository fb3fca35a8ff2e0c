"""Writes a network as a folder that Lyco can run, with the checkpoint that can train it further."""

import json
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

from .errors import InputError
from .segmenter import Segmenter
from .training.checkpoint import FILE_NAME, load_file, save_checkpoint

FORMAT = 1
UNSTATED_LICENCE = "NOASSERTION"


def try_graph(path: Path) -> None:
    session = onnxruntime.InferenceSession(path, providers=["CPUExecutionProvider"])
    (source,) = session.get_inputs()
    shape = [size if isinstance(size, int) else 1 if i == 0 else 64 for i, size in enumerate(source.shape)]
    if not all(np.isfinite(output).all() for output in session.run(None, {source.name: np.full(shape, 128, np.uint8)})):
        raise InputError(f"The exported {path.name} gives values that are not numbers")


def export_model(model: Segmenter, folder: Path, licence: str, more: dict[str, Any] | None = None) -> None:
    """A model that is already in the folder is replaced only once every new graph has run."""
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder) as partial:
        # The graphs come from the rounded weights that are stored, so that exporting those again gives the same.
        save_checkpoint(model, Path(partial) / FILE_NAME)
        model.load_state_dict(load_file(Path(partial) / FILE_NAME)["weights"])
        manifest = {"format": FORMAT, "name": folder.resolve().name, "licence": licence, "classes": model.classes}
        manifest |= model.cpu().eval().export(Path(partial)) | (more or {})
        graphs = list(Path(partial).glob("*.onnx"))
        for path in graphs:
            try_graph(path)
        for path in [*graphs, Path(partial) / FILE_NAME]:
            path.replace(folder / path.name)
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")
