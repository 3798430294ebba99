"""Which column holds the true classes, from names and contents together."""

import re
from collections.abc import Sequence
from itertools import combinations, islice

import numpy as np

from cutline.metrics.core.labels import is_number, is_yes_and_no
from cutline.metrics.core.levels import DATE
from cutline.metrics.errors import Answer, InputError, quote, quote_all

from .. import limits
from .. import vocabulary as known
from ..column import Column
from ..table import Table
from ..vocabulary import says, subject, words
from .class_names import named_class
from .evidence import (
    agreement,
    chance,
    decides,
    is_output,
    is_top_label,
    may_be_predicted,
    shares_classes,
)
from .score_columns import named_alike

# A truth column must lead the next candidate by this much evidence to be taken unasked.
_CLEAR_LEAD = 1.0
_MOST_WEIGHED, _WIDE = 40, 200
_MOST_NUMBERED_CLASSES = 10
_FILE_NAME = re.compile(r"(?i).+\.(?:jpe?g|png|gif|bmp|tiff?|wav|mp[34]|txt|pdf|dcm|npy|html?)$")


def infer_label(table: Table, free: Sequence[Column]) -> Column:
    """The truth, among the columns that have no role yet."""
    outputs = [c for c in table.columns.values() if is_output(c) or is_top_label(c, table)]
    written, scores = set(outputs), [c for c in outputs if c.is_fractional][:_MOST_WEIGHED]
    classed = dict.fromkeys(
        c
        for c in free
        if _could_be_truth(c) and (_is_risk_flag(c, scores) if c in written else c.holds_classes)
    )
    predicted = [c for c in outputs if may_be_predicted(c) and c not in classed][:_MOST_WEIGHED]
    labels = [
        c for c in classed if not predicted or is_named_as_truth(c) or _is_predicted(c, predicted)
    ]
    if not labels:
        raise ask_for_truth(table, free, "No column looks like the true classes.")
    predicted = [c for c in predicted if any(shares_classes(label, c) for label in labels)]
    # Each candidate is held against a sample of a wide table's names, or the time would be squared.
    names = table.names
    if len(names) > _WIDE:
        likely = dict.fromkeys([*outputs, *(c for c in table.columns.values() if c.is_probability)])
        names = [column.name for column in likely][:_MOST_WEIGHED]
    phrases = _phrases_in(outputs)
    evidence = {column: _truth_evidence(column, names, phrases, predicted) for column in labels}
    best = max(labels, key=lambda column: (evidence[column], -len(column.name)))
    rivals = [column for column in labels if evidence[best] - evidence[column] < _CLEAR_LEAD]
    if all(rival is best or agreement(best.classes, rival.classes) == 1 for rival in rivals):
        return best
    if predicted:
        # Exporters append their predictions right after the target.
        before = table.names[table.names.index(predicted[0].name) - 1]
        closest = max(rivals, key=lambda column: agreement(column.classes, predicted[0].classes))
        if closest.name == before:
            return closest
    # What the scores give exactly is the model's own answer, whatever its column is called.
    if len(undecided := list(islice((c for c in rivals if not _is_decided(c, table)), 2))) == 1:
        return undecided[0]
    rivals = _likeliest_first(table, rivals)
    offered = quote_all((column.name for column in rivals), 12)
    question = f"Any of {offered} could be the true classes. Choose one."
    raise table.refusal(question, "label", _as_answers(rivals))


def ask_for_truth(table: Table, free: Sequence[Column], cause: str) -> InputError:
    likely = likeliest_truths(table, free)
    names = [column.name for column in likely if quote(column.name) not in cause]
    some = f" Most like it: {quote_all(names, 4)}." if names else ""
    question = f"{cause} Choose the truth's column, or add a file that has it.{some}"
    return table.refusal(question, "label", _as_answers(likely))


def likeliest_truths(table: Table, free: Sequence[Column]) -> list[Column]:
    """The columns that are worth offering as the truth."""

    def is_worth_it(column: Column) -> bool:
        most = _MOST_NUMBERED_CLASSES if column.is_numeric else limits.MOST_CLASSES
        if not (1 < column.variety <= most and _could_be_truth(column) and column.holds_classes):
            return False
        return not is_output(column) or says(column.name, known.EITHER_SIDE)

    return _likeliest_first(table, list(islice(filter(is_worth_it, free), _MOST_WEIGHED)))


def _likeliest_first(table: Table, columns: Sequence[Column]) -> list[Column]:
    """By their names, and then by what the scores know of them."""
    scores = [c for c in table.columns.values() if c.is_numeric and is_output(c)]
    scores = scores or [column for column in table.columns.values() if column.is_probability]

    def standing(column: Column) -> tuple[bool, bool, float, bool]:
        p = min((chance(column, score) for score in scores[:2] if score is not column), default=1)
        is_yes_or_no = is_yes_and_no(column.classes.keys)
        return not is_named_as_truth(column), is_attribute(column), p, not is_yes_or_no

    return [*sorted(columns[:_MOST_WEIGHED], key=standing), *columns[_MOST_WEIGHED:]]


def _is_decided(column: Column, table: Table) -> bool:
    """Whether the highest of the scores that are named after its classes always gives it."""
    keys = column.classes.keys
    scores = (each for each in table.columns.values() if each.is_probability)
    own = {named[1]: score for score in scores if (named := named_class(score.name, keys))}
    if len(own) < len(keys) or len(keys) < 2:
        return False
    values = np.stack([own[key].numbers.values for key in keys])
    chosen = values[column.classes.codes, np.arange(values.shape[1])]
    return not np.any((chosen < values.max(axis=0)) & (column.classes.codes >= 0))


def _as_answers(columns: Sequence[Column]) -> list[Answer]:
    return [Answer(f"The truth is {quote(column.name)}", label=column.name) for column in columns]


def is_attribute(column: Column) -> bool:
    return says(column.name, known.ATTRIBUTE) and not is_named_as_truth(column)


def is_spoken_of(column: Column, outputs: Sequence[Column]) -> bool:
    """Whether its name or a model's columns say that it is the truth, beyond fair doubt."""
    if _name_evidence(column.name) >= 2 or any(_mentions(c.name, column.name) for c in outputs):
        return True
    # Many a feature is 0 or 1, so only other classes show whose they are.
    keys = column.classes.keys
    if is_yes_and_no(keys) or (len(keys) == 2 and all(map(is_number, keys))):
        return False
    by_class = [c for c in outputs if not c.is_numeric or not c.is_fractional]
    if any(c.holds_classes and shares_classes(column, c) for c in by_class):
        return True
    worded = [key for key in keys if not is_number(key)]
    return any(named_class(c.name, worded) for c in outputs) or bool(named_alike(outputs, keys))


def _could_be_truth(column: Column) -> bool:
    if column.is_identifier:
        return False
    is_plain = not subject(column.name) and is_named_as_truth(column)
    return is_plain or not (column.mostly_matches(DATE) or column.mostly_matches(_FILE_NAME))


def _is_risk_flag(column: Column, scores: Sequence[Column]) -> bool:
    if not says(column.name, frozenset({"risk"})) or says(column.name, known.PREDICTED):
        return False
    # A "high_risk" of 0 and 1 is an outcome, unless a threshold on some score gives it.
    is_flag = bool(scores) and column.holds_classes and is_yes_and_no(column.classes.keys)
    return is_flag and not any(decides(score, column) for score in scores)


def is_named_as_truth(column: Column) -> bool:
    return _name_evidence(column.name) > 0


def _is_predicted(column: Column, predicted: Sequence[Column]) -> bool:
    """Whether a model speaks of this column: by predicting its classes, or by its own name."""
    return any(shares_classes(column, c) or _mentions(c.name, column.name) for c in predicted)


def _truth_evidence(
    column: Column, names: Sequence[str], phrases: set[str], predicted: Sequence[Column]
) -> float:
    name, classes = words(column.name), column.classes
    sizes = sorted(classes.sizes, reverse=True)
    word_classes = [key for key in classes.keys if not is_number(key)]
    others = (other for other in names if other != column.name)
    return sum(
        [
            _name_evidence(column.name),
            # "target" says more than "target_group" does.
            1.0 * (bool(name) and not subject(column.name)),
            # KNIME's "Prediction (Churn)" and SAS's P_BAD1 name their target.
            4.0 * (bool(subject(column.name)) and " ".join(name) in phrases),
            2.0 * (bool(word_classes) and any(named_class(n, word_classes) for n in others)),
            1.0 * any(shares_classes(column, other) for other in predicted),
            1.0 * (len(sizes) > 1 and sum(sizes[:2]) >= 0.9 * sum(sizes)),
            0.5 * is_yes_and_no(classes.keys),
            -1.5 * (len(sizes) == 1),
            -1.0 * (says(column.name, known.WHICH_MODEL) and not is_named_as_truth(column)),
        ]
    )


def _name_evidence(name: str) -> float:
    about = set(subject(name)) - known.OUTCOME
    if not says(name, known.TRUTH):
        # pandas ends one of two merged columns with _y.
        is_label = says(name, known.LABEL) and not (subject(name) and words(name)[-1] == "y")
        return 2 if is_label else 1.5 * says(name, known.OUTCOME)
    # "gold_member" and "true_positive" only may be the truth.
    doubtful = about & {"positive", "negative"} or not says(name, known.TRUTH - known.EVERYDAY)
    return 2.25 if about and doubtful else 4


def _mentions(output: str, target: str) -> bool:
    return (
        bool(subject(target)) and f" {' '.join(words(target))} " in f" {' '.join(words(output))} "
    )


def _phrases_in(outputs: Sequence[Column]) -> set[str]:
    """Every run of words in their names."""
    names = (words(column.name)[:_MOST_WEIGHED] for column in outputs)
    runs = (name[a:b] for name in names for a, b in combinations(range(len(name) + 1), 2))
    return set(map(" ".join, runs))
