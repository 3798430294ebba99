"""What names and contents say about a column, alone or beside another."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from scipy.special import chdtrc

from cutline.metrics.core.arrays import divide
from cutline.metrics.core.labels import Classes, is_number, is_yes_and_no, same_class

from .. import vocabulary as known
from ..column import Column
from ..table import Table
from ..vocabulary import says, subject, words
from .strays import markers_among

_BARE_LABELS = (["label"], ["label", "1"], ["label", "2"])
_LEAST_KAPPA = 0.2
# With few cases, a fair model often misses the stricter level.
_LUCK, _LUCK_OF_FEW, _FEW = 0.01, 0.05, 100
_FEWEST_TO_TEST, _MOST_ROWS_TESTED, _MOST_TESTED = 30, 200_000, 5


def is_output(column: Column) -> bool:
    """Whether the name says that a model wrote the column."""
    # "True" may be a class, as in "prob_true".
    opens_with_true = words(column.name)[:1] == ["true"] and not column.is_fractional
    if opens_with_true or says(column.name, known.TRUTH - {"true"}):
        return False
    # SAS prefixes the predicted class with I_ or U_.
    if column.name.startswith(("I_", "U_")) or says(column.name, known.PREDICTED):
        return True
    return says(column.name, known.SCORE) and column.is_numeric


def may_be_predicted(output: Column) -> bool:
    return not (says(output.name, known.SCORE) and output.is_numeric) and output.holds_classes


def is_top_label(column: Column, table: Table) -> bool:
    """A bare "label" that comes with a confidence, while another column goes with it."""
    # Beside a data set's own "label", the pipeline's is the one that comes with the score.
    if words(column.name) not in _BARE_LABELS:
        return False
    twins = [name for name in table.names if words(name) in _BARE_LABELS]
    if len(twins) > 1 and column.name != min(twins, key=lambda name: _from_score(name, table)):
        return False
    others = [other for other in table.columns.values() if other is not column]
    if not any(c.never_doubts and is_output(c) and not subject(c.name) for c in others):
        return False
    classed = [c for c in others if not c.is_identifier and c.holds_classes]
    if not column.holds_classes or any(is_output(c) and may_be_predicted(c) for c in classed):
        return False
    return any(shares_classes(c, column) and go_together(c, column) for c in classed)


def _from_score(name: str, table: Table) -> float:
    """How far a column stands from the nearest bare score; just before it is nearest."""
    names = table.names
    scores = (
        at for at, other in enumerate(names) if says(other, known.SCORE) and not subject(other)
    )
    return min((abs(at - names.index(name) - 0.75) for at in scores), default=0)


def shares_classes(truth: Column, other: Column) -> bool:
    """Whether nearly all of `other`'s rows hold classes that `truth` has, or could have."""
    keys = truth.classes.keys
    if len(keys) == 1 and is_yes_and_no({*keys, *other.classes.keys}):
        return len(other.classes.keys) <= 2
    sizes = zip(other.classes.keys, other.classes.sizes, strict=True)
    shared = sum(size for key, size in sizes if same_class(key, keys))
    # Among numbers, extra values mean a rating or a vote count rather than a stray class.
    unmarked = set(other.classes.keys) - set(markers_among(other.classes.keys))
    is_rating = all(map(is_number, other.classes.keys)) and not unmarked <= set(keys)
    needed = 0.95 if is_rating else 0.3
    return shared >= needed * sum(other.classes.sizes)


def agreement(truth: Classes, other: Classes) -> float:
    """The share of rows on which two columns name the same class."""
    keys = [same_class(key, truth.keys) for key in other.keys]
    recode = np.array([*(truth.keys.index(key) if key else -2 for key in keys), -1])
    return float(np.mean(recode[other.codes] == truth.codes))


def go_together(truth: Column, other: Column) -> bool:
    """Whether two columns agree well beyond chance, as predictions and truth do."""
    size_of = dict(zip(truth.classes.keys, truth.classes.sizes, strict=True))
    sizes = zip(other.classes.keys, other.classes.sizes, strict=True)
    pairs = sum(size * size_of.get(same_class(key, size_of) or "", 0) for key, size in sizes)
    chance = pairs / len(truth.cells) ** 2
    return agreement(truth.classes, other.classes) - chance > _LEAST_KAPPA * (1 - chance)


def knows_nothing_of(truth: Column, outputs: Sequence[Column]) -> bool:
    """Whether there are cases enough to show a link with some model's output, and none shows."""
    cases, tested = sum(truth.classes.sizes), outputs[:_MOST_TESTED]
    if cases < _FEWEST_TO_TEST or len(truth.classes.keys) < 2 or not tested:
        return False
    luck = _LUCK_OF_FEW if cases < _FEW else _LUCK
    return min(chance(truth, column) for column in tested) > luck / len(tested)


def chance(truth: Column, output: Column) -> float:
    """How often a model that knew nothing would be linked as closely to the truth: a p-value."""
    rows = slice(None, None, len(truth.cells) // _MOST_ROWS_TESTED + 1)
    codes = truth.classes.codes[rows]
    if not output.is_numeric:
        both = pd.crosstab(codes, output.classes.codes[rows]).drop(index=-1, errors="ignore")
        expected = np.outer(both.sum(axis=1), both.sum()) / max(both.sum().sum(), 1)
        statistic = float(np.nansum(divide((both.to_numpy() - expected) ** 2, expected)))
        freedom = (len(both) - 1) * (len(both.columns) - 1)
    else:
        # The Kruskal-Wallis test.
        ranks = pd.Series(output.numbers.values[rows])[codes >= 0].rank()
        groups = (ranks - ranks.mean()).groupby(codes[codes >= 0])
        statistic = float(divide((groups.mean() ** 2 * groups.count()).sum(), ranks.var()))
        freedom = groups.ngroups - 1
    return float(np.nan_to_num(chdtrc(freedom, statistic), nan=1))


def decides(score: Column, prediction: Column) -> bool:
    """Whether some threshold on the score gives the predicted classes."""
    values, classes = score.numbers.values, prediction.classes
    groups = [values[classes.rows_of(key) & ~np.isnan(values)] for key in classes.keys]
    if len(groups) != 2 or not all(map(len, groups)):
        return False
    return bool(groups[0].max() <= groups[1].min() or groups[1].max() <= groups[0].min())
