"""IoU, Dice and the area under the ROC curve, of each class's pixels over all photos."""

import numpy as np

# Probabilities are counted in this many bins, since a set's pixels do not fit in memory.
BINS = 4096


class PixelScores:
    def __init__(self, classes: int) -> None:
        self.confusion = np.zeros((classes + 1, classes + 1), np.int64)
        self.histograms = np.zeros((classes, 2, BINS), np.int64)

    def add_classes(self, truth: np.ndarray, predicted: np.ndarray) -> None:
        """Maps with zero for the background."""
        pairs = truth.astype(np.intp) * len(self.confusion) + predicted
        self.confusion += np.bincount(pairs.ravel(), minlength=self.confusion.size).reshape(self.confusion.shape)

    def add_probabilities(self, truth: np.ndarray, probabilities: np.ndarray) -> None:
        for label, plane in enumerate(probabilities):
            cells = (plane * (BINS - 1)).round().astype(np.intp) + BINS * (truth == label + 1)
            self.histograms[label] += np.bincount(cells.ravel(), minlength=2 * BINS).reshape(2, BINS)

    def iou(self) -> np.ndarray:
        """For each class but the background; NaN for one that is neither labelled nor predicted."""
        shared = self.confusion.diagonal()
        with np.errstate(invalid="ignore"):
            return (shared / (self.confusion.sum(0) + self.confusion.sum(1) - shared))[1:]

    def dice(self) -> np.ndarray:
        return 2 * self.iou() / (1 + self.iou())

    def auc(self) -> np.ndarray:
        """The chance that a pixel of the class scores above one of any other, with ties as halves."""
        others, own = self.histograms.astype(np.float64).transpose(1, 0, 2)
        with np.errstate(invalid="ignore"):
            return (own * (others.cumsum(1) - others / 2)).sum(1) / (own.sum(1) * others.sum(1))
