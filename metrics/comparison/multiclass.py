"""Paired differences between models of many classes: in all, and class by class."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np
import scipy

from cutline.metrics.catalogue import ACCURACY, F1
from cutline.metrics.core.arrays import Floats, Ints, divide
from cutline.metrics.difference import Difference, adjusted, check_number, with_test
from cutline.metrics.errors import InputError
from cutline.metrics.multiclass.catalogue import CLASS_CATALOGUE
from cutline.metrics.multiclass.model import ClassModel

_FEWEST_CASES = 10


@dataclass(frozen=True)
class _F1:
    """Each class's F1, and how much one case of each row moves it."""

    values: Floats
    effects: "scipy.sparse.csr_array"

    @classmethod
    def of(cls, truth: Ints, predicted: Ints, amounts: Floats, classes: int) -> "_F1":
        is_right, rows = truth == predicted, np.arange(len(truth))
        sizes = np.bincount(truth, amounts, classes) + np.bincount(predicted, amounts, classes)
        values = divide(2 * np.bincount(truth, amounts * is_right, classes), sizes, otherwise=0)
        # A row counts once for its true class and once for the predicted one.
        touched = np.append(truth, predicted)
        moves = (np.tile(is_right, 2) - values[touched]) / sizes[touched]
        return cls(
            values,
            scipy.sparse.csr_array((moves, (np.tile(rows, 2), touched)), (len(rows), classes)),
        )


def compare_classes(models: Sequence[ClassModel]) -> list[Difference]:
    """Compare each pair on accuracy, on macro F1, and on the F1 of each class that has cases."""
    check_number(models)
    names = list(dict.fromkeys(name for model in models for name in model.classes))
    place = {name: index for index, name in enumerate(names)}
    codes = [np.array([place[name] for name in model.classes]) for model in models]
    truth, uncertainty = codes[0][models[0].truth], models[0].rightness.uncertainty
    sample = uncertainty.sample
    for model, code in zip(models[1:], codes[1:], strict=True):
        theirs = model.rightness.ranking.sample.with_truth(sample.truth)
        part = sample.differs_in(theirs) if np.array_equal(code[model.truth], truth) else "labels"
        if part:
            raise InputError(f"The models' {part} differ. Give the same rows in the same order.")

    answers = [code[model.predicted] for model, code in zip(models, codes, strict=True)]
    f1s = [_F1.of(truth, predicted, sample.amounts, len(names)) for predicted in answers]
    cases = np.bincount(truth, sample.counts, len(names))
    shares = (cases > 0) / np.count_nonzero(cases)
    # A class's error is itself estimated from few cases, so it gets the spread of Student's t.
    sizes = np.array([uncertainty.effective_size(truth == code) for code in range(len(names))])
    widening = np.sqrt(1 + 2 / (sizes.clip(4) - 3))
    accuracy, macro, by_class = [], [], []
    for a, b in combinations(range(len(models)), 2):
        pair = models[a].name, models[b].name
        wins = (answers[a] == truth).astype(float) - (answers[b] == truth)
        lead, se = uncertainty.mean_and_error(wins)
        accuracy.append(with_test(*pair, ACCURACY, lead, se, uncertainty.paired_p(wins)))
        gaps, effects = f1s[a].values - f1s[b].values, f1s[a].effects - f1s[b].effects
        se = uncertainty.standard_error(effects @ shares)
        macro.append(with_test(*pair, CLASS_CATALOGUE["macro_f1"], float(gaps @ shares), se))
        errors = np.nan_to_num(uncertainty.standard_errors(effects)) * widening
        for index in np.flatnonzero(cases):
            found = Difference("f1", float(gaps[index]), a=pair[0], b=pair[1], kind=F1)
            if cases[index] >= _FEWEST_CASES:
                found = with_test(*pair, F1, float(gaps[index]), float(errors[index]))
            by_class.append(replace(found, of_class=names[index]))
    return [*adjusted(accuracy), *adjusted(macro), *adjusted(by_class)]
