"""Writes the demo files: `make demos`. Every step is seeded."""

from statistics import NormalDist

import numpy as np
import pandas as pd
from scipy.special import expit
from sklearn.base import BaseEstimator
from sklearn.datasets import load_breast_cancer, load_digits
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.naive_bayes import GaussianNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from cutline.metrics.core.arrays import Bools, Floats

from . import DEMOS, EXAMPLE_FILE, LABELS

SEED = 0
HOUSING_COLUMNS = "CRIM ZN INDUS CHAS NOX RM AGE DIS RAD TAX PTRATIO B LSTAT"


def _scores_with(flagged: int, cases: int, deviation: float, rng: np.random.Generator) -> Floats:
    """Return normal logits, shifted so that exactly `flagged` of the scores reach 0.5."""
    # One draw from each equal slice of the distribution keeps a small sample smooth.
    shares = (np.arange(cases) + rng.random(cases)) / cases
    logits = np.array([NormalDist(0, deviation).inv_cdf(share) for share in shares])
    return np.asarray(expit(logits - logits[-flagged - 1 : -flagged + 1].mean()))


def imbalanced() -> pd.DataFrame:
    rng = np.random.default_rng(SEED)
    scores = np.concatenate([_scores_with(94, 100, 0.9, rng), _scores_with(50, 900, 0.9, rng)])
    order = rng.permutation(1000)
    return pd.DataFrame(
        {
            "payment": [f"P{number:04}" for number in range(1, 1001)],
            "amount": rng.lognormal(3.8, 0.9, 1000).round(2),
            "actual": np.where(order < 100, "fraud", "genuine"),
            "sensible": scores[order].round(4),
            "always says no": 0.0,
        }
    )


def ranking() -> pd.DataFrame:
    scores = [0.9, 0.8, 0.7, 0.6, 0.4, 0.3, 0.2]
    return pd.DataFrame(
        {
            "result": list("ABCDEFG"),
            "actual": np.where([1, 0, 1, 1, 0, 0, 0], "relevant", "irrelevant"),
            "as ranked": scores,
            "top two swapped": [scores[1], scores[0], *scores[2:]],
        }
    )


def _cross_validated(model: BaseEstimator, features: pd.DataFrame, truth: Bools) -> Floats:
    folds = StratifiedKFold(5, shuffle=True, random_state=SEED)
    return np.asarray(
        cross_val_predict(model, features, truth, cv=folds, method="predict_proba")[:, 1]
    )


def _six_digits(scores: Floats) -> list[float]:
    """Round to six digits of the distance to 0 or 1, so that neither end gets ties."""
    return [float(f"{p:.6g}") if p < 0.5 else round(1 - float(f"{1 - p:.6g}"), 15) for p in scores]


def housing() -> pd.DataFrame:
    from mlxtend.data import boston_housing_data  # noqa: PLC0415 - only this demo needs it

    table, thousands = boston_housing_data()
    features = pd.DataFrame(table, columns=HOUSING_COLUMNS.split()).drop(columns="B")
    truth = thousands >= 30
    model = LogisticRegression(
        l1_ratio=1, solver="liblinear", C=1, max_iter=1000, random_state=SEED
    )
    return pd.DataFrame(
        {
            "median value ($1,000s)": thousands,
            "rooms": features["RM"],
            "pupils per teacher": features["PTRATIO"],
            "value": np.where(truth, "$30k or more", "under $30k"),
            "training rows": _six_digits(model.fit(features, truth).predict_proba(features)[:, 1]),
            "cross-validated": _six_digits(_cross_validated(model, features, truth)),
        }
    )


def breast_cancer() -> pd.DataFrame:
    features, is_benign = load_breast_cancer(return_X_y=True, as_frame=True)
    truth = np.asarray(is_benign == 0)
    logistic = make_pipeline(StandardScaler(), LogisticRegression(C=0.1))
    return pd.DataFrame(
        {
            **features[["mean radius", "mean texture", "mean concavity"]],
            "diagnosis": np.where(truth, "malignant", "benign"),
            "logistic regression": _six_digits(_cross_validated(logistic, features, truth)),
            "naive Bayes": _six_digits(_cross_validated(GaussianNB(), features, truth)),
        }
    )


def churn() -> pd.DataFrame:
    rng, rows = np.random.default_rng(SEED), 20_000
    region = rng.choice(
        ["North", "South", "East", "West", "Islands"], rows, p=[0.28, 0.26, 0.2, 0.18, 0.08]
    )
    known, hidden = rng.normal(0, [[1.25], [1.0]], (2, rows))
    # Averaging over what the current model cannot see shrinks its log-odds, and keeps them true.
    current = expit((known - 2.8) / np.sqrt(1 + 0.346))
    new = np.where(region == "Islands", rng.normal(0, 1.3, rows) + 0.3 * known, known + hidden)
    churned = rng.random(rows) < expit(known + hidden - 2.8)
    return pd.DataFrame(
        {
            "customer id": np.arange(100_001, 100_001 + rows),
            "region": region,
            "value": rng.lognormal(5.1, 0.6, rows).round().astype(int),
            "outcome": np.where(churned, "churned", "stayed"),
            "current model": current.round(4),
            "new model": expit(1.4 * new - 2.2).round(4),
        }
    )


def digits() -> pd.DataFrame:
    images, truth = load_digits(return_X_y=True)
    folds = StratifiedKFold(5, shuffle=True, random_state=SEED)
    model = LogisticRegression(C=0.2, max_iter=1000)
    scores = cross_val_predict(model, images / 16, truth, cv=folds, method="predict_proba")
    columns = {f"logistic regression {digit}": _six_digits(scores[:, digit]) for digit in range(10)}
    return pd.DataFrame({"image id": np.arange(1, len(truth) + 1), "digit": truth, **columns})


def payments() -> pd.DataFrame:
    """Return bills whose positives drift, from September, from what the boosted model learned."""
    rng, customers, rows = np.random.default_rng(SEED), 2400, 12_000
    customer, day = rng.integers(customers, size=rows), np.sort(rng.integers(365, size=rows))
    dates = pd.Timestamp("2025-01-01") + pd.to_timedelta(day, "D")
    habit, look = rng.normal(size=(2, customers))[:, customer]
    is_late = habit + rng.normal(size=rows) > 1.3

    def scores(skill: Floats | float) -> Floats:
        noise = 0.6 * look + 0.8 * rng.normal(size=rows)
        return np.asarray(expit(1.5 * (skill * is_late + noise) - 2.8)).round(4)

    return pd.DataFrame(
        {
            "customer": [f"C{number:04}" for number in customer],
            "due": dates.strftime("%Y-%m-%d"),
            "split": np.where(dates.month <= 6, "validation", "test"),
            "outcome": np.where(is_late, "late", "on time"),
            "boosted": scores(np.where(dates.month >= 9, 0.85, 1.8)),
            "scorecard": scores(1.45),
        }
    )


def moderation() -> pd.DataFrame:
    """Return comments whose labels go together, and a model that sees threats as insults."""
    rng, rows = np.random.default_rng(SEED), 1500
    hostile, selling = rng.normal(size=(2, rows))
    leanings = np.array([hostile, hostile, selling, selling, 0.3 * selling])
    truth = leanings + rng.normal(size=(5, rows)) > np.array([[1.3], [2.5], [1.0], [2.0], [1.2]])
    signal = truth * np.array([[2.6], [2.2], [3.6], [2.4], [1.4]]) + 0.3 * leanings
    signal[0] += 2.2 * (truth[1] & ~truth[0])
    starts = np.array([[2.6], [3.9], [2.6], [3.0], [2.0]])
    scores = expit(1.2 * (signal + rng.normal(size=(5, rows))) - starts).round(3)
    return pd.DataFrame(
        {"comment": [f"C{number:04}" for number in range(1, rows + 1)]}
        | {"forum": rng.choice(["games", "news", "sport"], rows)}
        | dict(zip(LABELS, truth.astype(int), strict=True))
        | {f"model {label}": own for label, own in zip(LABELS, scores, strict=True)}
    )


def example() -> pd.DataFrame:
    """Return the synthetic file that the Data page offers as a template."""
    rng = np.random.default_rng(SEED)
    scores = expit(rng.normal(-1.5, 2, 200))
    return pd.DataFrame(
        {
            "customer_id": np.arange(1001, 1201),
            "region": rng.choice(["North", "South", "East", "West"], 200),
            "actual": np.where(rng.random(200) < scores, "churned", "stayed"),
            "score": scores.round(3),
        }
    )


def main() -> None:
    for make in (imbalanced, housing, ranking, breast_cancer, churn, payments, digits, moderation):
        make().to_csv(DEMOS[make.__name__].path, index=False, lineterminator="\n")
    example().to_csv(EXAMPLE_FILE, index=False, lineterminator="\n")


if __name__ == "__main__":
    main()
