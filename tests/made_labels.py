"""Seeded cases with several labels each."""

import numpy as np
import pandas as pd
from scipy.special import expit

NAMES = ["toxic", "severe toxic", "spam", "C++"]


def made_labels(seed=0, rows=400, skill=2.0, names=NAMES):
    """Return the true labels, which go together, and the scores, with ties."""
    rng = np.random.default_rng(seed)
    shared = rng.normal(size=(rows, 1))
    truth = shared + rng.normal(size=(rows, len(names))) > np.linspace(0.6, 1.9, len(names))
    scores = expit(skill * truth + rng.normal(size=truth.shape) - 1.6).round(2)
    return pd.DataFrame(truth.astype(int), columns=names), pd.DataFrame(scores, columns=names)


def wide(truth, scores, template="{}_score"):
    """Return one table, with the scores in another order than the labels."""
    return pd.concat([truth, scores.iloc[:, ::-1].rename(columns=template.format)], axis=1)


def as_tags(marks, write="|".join):
    return [write([name for name in marks if row[name]]) for _, row in marks.iterrows()]
