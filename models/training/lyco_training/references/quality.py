"""Writes SciPy's values for the statistics of a lot's verdict, report and history."""

import numpy as np
import scipy
from scipy import optimize, stats
from sklearn.metrics import cohen_kappa_score

from .golden import write_golden

ERROR_RATE = 0.05
PRIOR = (0.5, 4.5)
COUNTS = [(0, 1), (1, 1), (0, 30), (2, 50), (5, 50), (29, 118), (74, 120), (60, 60), (3, 1000), (480, 5000)]


def share_interval(off: int, count: int) -> list[float]:
    """The shares under which the counts are at least a twentieth as likely as under the beta-binomial mixture."""

    def margin(share: float) -> float:
        return stats.binom.logpmf(off, count, share) - stats.betabinom.logpmf(off, count, *PRIOR) - np.log(ERROR_RATE)

    low = optimize.brentq(margin, 1e-300, off / count, xtol=1e-14) if off else 0
    high = optimize.brentq(margin, off / count, 1 - 1e-15, xtol=1e-14) if off < count else 1
    return [low, high]


def table_kappa(cells: np.ndarray) -> float:
    classes = round(np.sqrt(cells.size))
    table = cells.reshape(classes, classes)
    gaps = np.subtract.outer(range(classes), range(classes)) ** 2
    return 1 - (gaps * table).sum() / (gaps * stats.contingency.expected_freq(table)).sum()


def agreement(random: np.random.Generator, count: int, classes: int) -> dict:
    """Kappa's error comes from the delta method with a numerical gradient, and so from no closed formula."""
    person = random.binomial(classes - 1, 0.55, count)
    station = np.clip(person + random.choice([-2, -1, 0, 1], count, p=[0.05, 0.2, 0.6, 0.15]), 0, classes - 1)
    levels = list(range(classes))
    shares = stats.contingency.crosstab(person, station, levels=(levels, levels)).count.ravel() / count
    gradient = optimize.approx_fprime(shares, table_kappa, 1e-8)
    error = np.sqrt(gradient @ stats.multinomial.cov(1, shares) @ gradient / count)
    kappa = cohen_kappa_score(person, station, labels=levels, weights="quadratic")
    return {
        "classes": classes,
        "pairs": np.column_stack([person, station]),
        "kappa": kappa,
        "kappaInterval": stats.norm.interval(1 - ERROR_RATE, kappa, error),
        "sameInterval": list(stats.binomtest(int((person == station).sum()), count).proportion_ci()),
    }


def repeatability(random: np.random.Generator, count: int) -> dict:
    pairs = (random.normal(60, 4, (count, 1)) + random.normal([0, 0.2], 0.5, (count, 2))).round(2)
    ratio = stats.f_oneway(*pairs).statistic
    deviation = np.sqrt(pairs.var(axis=1, ddof=1).mean())
    return {
        "pairs": pairs,
        "biasInterval": list(stats.ttest_rel(pairs[:, 1], pairs[:, 0]).confidence_interval()),
        "deviation": deviation,
        "limit": stats.norm.ppf(1 - ERROR_RATE / 2, scale=np.sqrt(2) * deviation),
        "intraclass": (ratio - 1) / (ratio + 1),
    }


def side_by_side(random: np.random.Generator) -> dict:
    samples = [random.normal(*shape).round(2) for shape in [(60, 3, 80), (62, 6, 25), (59, 1, 4)]]
    tests = [stats.ttest_ind(sample, samples[0], equal_var=False) for sample in samples[1:]]
    return {
        "samples": samples,
        "means": [stats.tmean(sample) for sample in samples],
        "deviations": [stats.tstd(sample) for sample in samples],
        "quartiles": [stats.quantile(sample, [0.25, 0.5, 0.75]) for sample in samples],
        "differences": [list(test.confidence_interval()) for test in tests],
    }


def control_chart(random: np.random.Generator) -> dict:
    values = random.normal(60, 1, 40).round(2)
    values[17] += 7
    sigma = np.median(np.abs(np.diff(values))) / stats.halfnorm.median(scale=np.sqrt(2))
    return {"values": values, "limits": np.median(values) + np.array([-3, 0, 3]) * sigma}


def off_types(random: np.random.Generator) -> dict:
    values = random.normal(1.1, 0.08, 60).round(3)
    values[[7, 41]] = 1.7, 0.7
    spread = stats.median_abs_deviation(values, scale="normal")
    return {"values": values, "scores": np.abs(values - np.median(values)) / spread}


def main() -> None:
    random = np.random.default_rng(6)
    write_golden(
        "scipy",
        {
            "scipy": scipy.__version__,
            "shareIntervals": [
                {"off": off, "count": count, "interval": share_interval(off, count)} for off, count in COUNTS
            ],
            "agreements": [agreement(random, *size) for size in [(30, 5), (200, 5), (40, 3)]],
            "repeatabilities": [repeatability(random, count) for count in (5, 30)],
            "sideBySide": side_by_side(random),
            "controlChart": control_chart(random),
            "offTypes": off_types(random),
        },
    )


if __name__ == "__main__":
    main()
