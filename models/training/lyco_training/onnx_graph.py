"""Writes one network as an ONNX graph, and describes it for a manifest."""

import hashlib
import warnings
from pathlib import Path
from typing import Any

import onnx
import torch
from torch import Tensor, nn

Shapes = dict[str, list[str | int]]


def from_rgba_bytes(pixels: Tensor) -> Tensor:
    """The graphs take pixels as a canvas holds them, so that the station converts nothing."""
    return pixels.permute(0, 3, 1, 2)[:, :3].float() * (1 / 255)


def describe_tensors(values: list[onnx.ValueInfoProto]) -> list[dict[str, Any]]:
    return [
        {
            "name": value.name,
            "type": onnx.helper.tensor_dtype_to_np_dtype(value.type.tensor_type.elem_type).name,
            "shape": [dim.dim_param or dim.dim_value for dim in value.type.tensor_type.shape.dim],
        }
        for value in values
    ]


def export_graph(graph: nn.Module, path: Path, shapes: Shapes, example_side: int = 160) -> dict[str, Any]:
    """`shapes` holds the one input and then the outputs; a name stands for a size that varies."""
    source, *outputs = shapes
    sizes = [size if isinstance(size, int) else 2 if size == "fruit" else example_side for size in shapes[source]]
    example = torch.randint(256, sizes, dtype=torch.uint8, generator=torch.Generator().manual_seed(0))
    axes = {name: {i: size for i, size in enumerate(shape) if isinstance(size, str)} for name, shape in shapes.items()}
    # The tracer warns of every size check in the libraries. Export is checked by running the graph instead.
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        names = {"input_names": [source], "output_names": outputs}
        torch.onnx.export(
            graph.eval(), (example,), str(path), dynamic_axes=axes, opset_version=17, dynamo=False, **names
        )
    model = onnx.load(path)
    # The tracer loses track of fixed output sizes and would leave them with made-up names.
    for output in model.graph.output:
        output.CopyFrom(onnx.helper.make_tensor_value_info(output.name, onnx.TensorProto.FLOAT, shapes[output.name]))
    onnx.save(model, path)
    return {
        "file": path.name,
        "sha256": hashlib.sha256(path.read_bytes()).hexdigest(),
        "inputs": describe_tensors(list(model.graph.input)),
        "outputs": describe_tensors(list(model.graph.output)),
    }
