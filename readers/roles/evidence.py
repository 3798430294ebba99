"""What names and contents say about a column, alone or beside another."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import scipy

from cutline.metrics.core.arrays import Ints, divide
from cutline.metrics.core.labels import Classes, is_number, is_yes_and_no, same_class
from cutline.readers import vocabulary as known
from cutline.readers.column import Column
from cutline.readers.table import Table
from cutline.readers.vocabulary import says, subject, words

_BARE_LABELS = (["label"], ["label", "1"], ["label", "2"])
_LEAST_KAPPA = 0.2
# With few cases, a fair model often misses the stricter level.
_LUCK, _LUCK_OF_FEW, _FEW = 0.01, 0.05, 100
FEWEST_TO_TEST, _MOST_ROWS_TESTED, MOST_TESTED = 30, 200_000, 5


def is_output(column: Column) -> bool:
    """Return whether the name says that a model wrote the column."""
    # "True" may be a class, as in "prob_true".
    opens_with_true = words(column.name)[:1] == ["true"] and not column.is_fractional
    if opens_with_true or says(column.name, known.TRUTH - {"true"}):
        return False
    # SAS prefixes the predicted class with I_ or U_.
    if column.name.startswith(("I_", "U_")) or says(column.name, known.PREDICTED):
        return True
    return says(column.name, known.SCORE) and column.is_numeric


def is_top_label(column: Column, table: Table) -> bool:
    """Return whether this is a bare "label" with a confidence, and another column agrees."""
    if words(column.name) not in _BARE_LABELS or not column.holds_classes:
        return False
    names, others = table.names, [c for c in table.columns.values() if c is not column]
    sure = [c.name for c in others if is_output(c) and not subject(c.name) and c.stays_above_half]
    # Beside a data set's own "label", the pipeline's is the one just before the score.
    bare = [name for name in names if words(name) in _BARE_LABELS] if sure else []
    nearest = sorted(bare, key=lambda n: abs(names.index(sure[0]) - names.index(n) - 0.75))
    if nearest[:1] != [column.name]:
        return False
    classed = [c for c in others if not c.is_identifier and c.holds_classes]
    is_predicted = any(says(c.name, known.PREDICTED) for c in classed)
    return not is_predicted and any(agree_beyond_chance(c, column) for c in classed)


def codes_in(classes: Classes, keys: Sequence[str]) -> Ints:
    """Return each row's class as an index into `keys`, or -1."""
    place = {key: index for index, key in enumerate(keys)}
    recode = [place.get(same_class(key, place) or "", -1) for key in classes.keys]
    return np.array([*recode, -1])[classes.codes]


def shares_classes(truth: Column, other: Column) -> bool:
    """Return whether enough of `other`'s rows hold classes that `truth` has, or could have."""
    keys, own = truth.classes.keys, other.classes
    if len(keys) == 1 and is_yes_and_no({*keys, *own.keys}):
        return len(own.keys) <= 2
    shared = sum(size for k, size in zip(own.keys, own.sizes, strict=True) if same_class(k, keys))
    # Among numbers, several more values mean a rating or a count of votes.
    is_rating = all(map(is_number, own.keys)) and any(k not in keys for k in own.keys if k != "-1")
    return shared >= (0.95 if is_rating else 0.3) * sum(own.sizes)


def agreement(truth: Column, other: Column) -> float:
    """Return the share of rows on which two columns name the same class."""
    return float(np.mean(codes_in(other.classes, truth.classes.keys) == truth.classes.codes))


def agree_beyond_chance(truth: Column, other: Column) -> bool:
    """Return whether two columns agree well beyond chance, as predictions and truth do."""
    size_of = dict(zip(truth.classes.keys, truth.classes.sizes, strict=True))
    sizes = zip(other.classes.keys, other.classes.sizes, strict=True)
    pairs = sum(size * size_of.get(same_class(key, size_of) or "", 0) for key, size in sizes)
    chance = pairs / len(truth.cells) ** 2
    return agreement(truth, other) - chance > _LEAST_KAPPA * (1 - chance)


def is_unrelated_to(truth: Column, outputs: Sequence[Column]) -> bool:
    """Return whether no output is linked with the truth, on cases enough to show a link."""
    cases, tested = sum(truth.classes.sizes), outputs[:MOST_TESTED]
    if cases < FEWEST_TO_TEST or len(truth.classes.keys) < 2 or not tested:
        return False
    luck = _LUCK_OF_FEW if cases < _FEW else _LUCK
    return min(association_p(truth, column) for column in tested) > luck / len(tested)


def association_p(truth: Column, output: Column) -> float:
    """Return the p-value of the link between an output and the truth."""
    rows = slice(None, None, len(truth.cells) // _MOST_ROWS_TESTED + 1)
    codes = truth.classes.codes[rows]
    if output.holds_classes and (not output.is_numeric or len(truth.classes.keys) > 2):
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
    return float(np.nan_to_num(scipy.special.chdtrc(freedom, statistic), nan=1))


def separates_classes(score: Column, prediction: Column) -> bool:
    """Return whether some threshold on the score gives the column's two classes."""
    if len(prediction.classes.keys) != 2:
        return False
    # The first rows rule most columns out.
    for rows in (slice(1000), slice(None)):
        values, codes = score.numbers.values[rows], prediction.classes.codes[rows]
        one, other = (values[(codes == code) & ~np.isnan(values)] for code in (0, 1))
        if len(one) and len(other) and one.max() > other.min() and other.max() > one.min():
            return False
    return bool(len(one) and len(other) and np.nanmin(values) < np.nanmax(values))


def follows_from(column: Column, scores: Sequence[Column]) -> bool:
    """Return whether a threshold gives the column exactly, on too many cases for luck."""
    sizes = column.classes.sizes
    is_telling = sum(sizes) >= FEWEST_TO_TEST and min(sizes) >= 3
    return is_telling and any(separates_classes(score, column) for score in scores[:MOST_TESTED])


def combine_codes(codes: Sequence[Ints]) -> Ints:
    """Number each combination of several columns' codes, in the order of first rows."""
    both = np.zeros(len(codes[0]), np.intp)
    for each in codes:
        both = pd.factorize(both * (int(each.max()) + 2) + each + 1)[0]
    return both
