"""Writes scikit-learn's and SciPy's results on one small, imbalanced data set."""

import numpy as np
import sklearn
from scipy.stats import binomtest
from sklearn import metrics
from sklearn.calibration import _sigmoid_calibration
from sklearn.decomposition import PCA
from sklearn.ensemble import RandomForestClassifier
from sklearn.svm import SVC, LinearSVC
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils.class_weight import compute_sample_weight

from .golden import write_golden

TRAIN, TEST, FEATURES = 300, 100, 9
COST = 5
LEAF = 24


def ordered_classes(random: np.random.Generator, count: int) -> tuple[np.ndarray, np.ndarray]:
    rows = random.normal(size=(count, FEATURES)) * np.geomspace(1, 0.04, FEATURES)
    latent = rows[:, 0] + 0.8 * rows[:, 1] + 2 * rows[:, 2] * rows[:, 3] + random.normal(0, 0.15, count)
    return rows.round(5), np.digitize(latent, [-1.6, -0.9, 0.7, 1.2])


def forest_values(rows: np.ndarray, labels: np.ndarray, tests: np.ndarray) -> dict:
    """Two random forests never match, but with this many trees both come close to the same limit."""
    forest = RandomForestClassifier(3000, oob_score=True, random_state=1).fit(rows, labels)
    return {
        "probabilities": forest.predict_proba(tests).round(4),
        "outOfBag": forest.oob_score_,
        "importances": forest.feature_importances_,
    }


def tree_values(rows: np.ndarray, labels: np.ndarray) -> dict:
    """With every feature and large leaves, nothing is left to chance, and the trees must match exactly."""
    weights = compute_sample_weight("balanced", labels)
    gini, other = (
        DecisionTreeClassifier(min_samples_leaf=LEAF, random_state=s).fit(rows, labels, weights) for s in (1, 2)
    )
    if not np.allclose(gini.predict_proba(rows), other.predict_proba(rows)):
        raise SystemExit("Two splits tie, so this tree depends on its seed")
    squares = DecisionTreeRegressor(min_samples_leaf=LEAF, random_state=1).fit(rows, labels, weights)
    return {
        "weights": weights,
        "probabilities": gini.predict_proba(rows).round(10),
        "importances": gini.feature_importances_,
        "scores": squares.predict(rows).round(10),
    }


def svm_values(rows: np.ndarray, labels: np.ndarray, tests: np.ndarray) -> dict:
    linear = LinearSVC(C=COST, tol=1e-10, max_iter=100_000).fit(rows, labels)
    cubic = SVC(C=COST, kernel="poly", tol=1e-8, decision_function_shape="ovo").fit(rows, labels)
    return {
        name: {"decisions": svm.decision_function(tests).round(6), "labels": svm.predict(tests)}
        for name, svm in (("linear", linear), ("polynomial", cubic))
    }


def score_values(truth: np.ndarray, predicted: np.ndarray) -> dict:
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(truth, predicted, zero_division=0)
    return {
        "predicted": predicted,
        "confusion": metrics.confusion_matrix(truth, predicted),
        "accuracy": metrics.accuracy_score(truth, predicted),
        "withinOne": np.mean(np.abs(truth - predicted) <= 1),
        "kappa": metrics.cohen_kappa_score(truth, predicted, weights="quadratic"),
        "precision": precision,
        "recall": recall,
        "f1": f1,
    }


def main() -> None:
    random = np.random.default_rng(1)
    (rows, labels), (tests, truth) = ordered_classes(random, TRAIN), ordered_classes(random, TEST)
    pca = PCA(0.99).fit(rows)
    slope, intercept = _sigmoid_calibration(rows[:, 0], labels > 2)
    values = {
        "sklearn": sklearn.__version__,
        "rows": rows,
        "labels": labels,
        "tests": tests,
        "truth": truth,
        "forest": forest_values(rows, labels, tests),
        "tree": tree_values(rows, labels),
        "svm": svm_values(rows, labels, tests),
        "pca": {"varianceShares": pca.explained_variance_ratio_, "projected": pca.transform(tests[:10])},
        "platt": {"slope": -slope, "intercept": -intercept},
        "scores": score_values(truth, np.clip(truth + random.choice([-2, -1, 0, 0, 0, 0, 1], TEST), 0, 4)),
        "mcNemar": [[a, b, binomtest(a, a + b).pvalue] for a, b in ((0, 1), (5, 5), (40, 61), (900, 1010))],
    }
    write_golden("sklearn", values)


if __name__ == "__main__":
    main()
