"""Reads the features that `lyco shape compare` exports, split as the paper splits them."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from sklearn.decomposition import PCA
from sklearn.model_selection import train_test_split

VALIDATION_SHARE = 0.1
VARIANCE_KEPT = 0.99


@dataclass(frozen=True)
class Part:
    names: list[str]
    rows: np.ndarray
    labels: np.ndarray
    """Notes, counted from 0."""


@dataclass(frozen=True)
class Split:
    id: str
    train: Part
    validation: Part
    test: Part


def part_of(fruit: list[dict], with_copies: bool = False) -> Part:
    pairs = [(each, row) for each in fruit for row in [each["paper"], *(each["augmented"] if with_copies else [])]]
    return Part(
        [each["name"] for each, _ in pairs],
        np.array([row for _, row in pairs]),
        np.array([each["note"] - 1 for each, _ in pairs]),
    )


def read_split(file: Path, test_fold: int, use_pca: bool, seed: int) -> Split:
    """One fold tests, and a tenth of the rest validates. Scaling and PCA are fitted on the training part alone."""
    exported = json.loads(file.read_text(encoding="utf-8"))
    test = [each for each in exported["fruit"] if each["fold"] == test_fold]
    if not test:
        raise SystemExit(f"{file} has no fold {test_fold}")
    rest = [each for each in exported["fruit"] if each["fold"] != test_fold]
    train, validation = train_test_split(rest, test_size=VALIDATION_SHARE, random_state=seed)
    parts = [part_of(train, with_copies=True), part_of(validation), part_of(test)]
    rows = [part.rows for part in parts]
    if use_pca:
        pca = PCA(VARIANCE_KEPT).fit(rows[0])
        rows = [pca.transform(each) for each in rows]
    # Normalisation makes three descriptors constant, and the floor keeps their rounding noise from being scaled up.
    mean, spread = rows[0].mean(0), np.maximum(rows[0].std(0), 1e-6)
    scaled = [Part(part.names, (each - mean) / spread, part.labels) for part, each in zip(parts, rows, strict=True)]
    return Split(exported["split"], *scaled)
