"""Scores as a table."""

from tabulate import tabulate

from .evaluate import Scores


def cells(scores: Scores) -> dict[str, str]:
    def ratio(value: float | None) -> str:
        return "–" if value is None else f"{value:.3f}"

    def points(value: float | None) -> str:
        return "–" if value is None else f"{100 * value:.1f}"

    by_class = scores.class_iou if len(scores.class_iou) > 1 else {}
    return {
        "Exact count": f"{100 * scores.exact_count:.1f}%",
        "Mean IoU": ratio(scores.mean_iou),
        **{f"IoU, {name}": ratio(value) for name, value in by_class.items()},
        "Mean Dice": ratio(scores.mean_dice),
        "AUC": ratio(scores.auc),
        "Box AP": points(scores.box_ap),
        "Box AP50": points(scores.box_ap50),
        "Mask AP": points(scores.mask_ap),
    }


def score_table(rows: dict[str, Scores], leading: dict[str, dict[str, object]] | None = None) -> str:
    """`leading` holds more columns for each row, which come first."""
    table = [{"": name, **(leading or {}).get(name, {}), **cells(scores)} for name, scores in rows.items()]
    return tabulate(table, "keys", "github", disable_numparse=True)
