"""Where reference values are kept."""

import json
from pathlib import Path
from typing import Any

GOLDEN = Path(__file__).parents[4] / "test" / "golden"


def write_golden(name: str, values: dict[str, Any]) -> None:
    GOLDEN.mkdir(parents=True, exist_ok=True)
    text = json.dumps(values, separators=(",", ":"), default=lambda array: array.tolist())
    (GOLDEN / f"{name}.json").write_text(text + "\n")
