"""Which column holds the true classes, from names and contents together."""

from collections.abc import Sequence

from ...core.labels import is_number, is_yes_and_no
from ...errors import quote_all
from .. import vocabulary as known
from ..column import Column
from ..table import Table
from ..vocabulary import says, subject, words
from .class_names import named_class
from .evidence import agreement, decides, is_output, is_top_label, may_be_predicted, shares_classes

# A truth column must lead the next candidate by this much evidence to be taken unasked.
_CLEAR_LEAD = 1.0


def infer_label(table: Table, free: Sequence[Column]) -> Column:
    """The truth, among the columns that have no role yet."""
    outputs = [c for c in table.columns.values() if is_output(c) or is_top_label(c, table)]
    classed = [c for c in free if not c.is_identifier and _may_be_truth(c, outputs)]
    predicted = [c for c in outputs if may_be_predicted(c) and c not in classed]
    labels = [c for c in classed if not predicted or _is_named(c) or _is_predicted(c, predicted)]
    if not labels:
        raise table.refusal(
            "No column looks like the true classes. Choose it, or add a file that has them.",
            "label",
        )
    predicted = [c for c in predicted if any(shares_classes(label, c) for label in labels)]
    evidence = {column: _truth_evidence(column, table, outputs, predicted) for column in labels}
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
    names = quote_all((column.name for column in rivals), 12)
    raise table.refusal(f"Any of {names} could be the true classes. Choose one.", "label")


def _may_be_truth(column: Column, outputs: Sequence[Column]) -> bool:
    if column not in outputs:
        return column.holds_classes
    if not says(column.name, frozenset({"risk"})) or says(column.name, known.PREDICTED):
        return False
    # A "high_risk" of 0 and 1 is an outcome, unless a threshold on some score gives it.
    scores = [other for other in outputs if other.is_fractional]
    is_flag = bool(scores) and column.holds_classes and is_yes_and_no(column.classes.keys)
    return is_flag and not any(decides(score, column) for score in scores)


def _is_named(column: Column) -> bool:
    return says(column.name, known.TRUTH | known.LABEL | known.OUTCOME)


def _is_predicted(column: Column, predicted: Sequence[Column]) -> bool:
    """Whether a model speaks of this column: by predicting its classes, or by its own name."""
    return any(shares_classes(column, c) or _mentions(c.name, column.name) for c in predicted)


def _truth_evidence(
    column: Column, table: Table, outputs: Sequence[Column], predicted: Sequence[Column]
) -> float:
    name, classes = words(column.name), column.classes
    sizes = sorted(classes.sizes, reverse=True)
    word_classes = [key for key in classes.keys if not is_number(key)]
    return sum(
        [
            _name_evidence(column.name),
            # "target" says more than "target_group" does.
            1.0 * (bool(name) and not subject(column.name)),
            # KNIME's "Prediction (Churn)" and SAS's P_BAD1 name their target.
            4.0 * any(_mentions(output.name, column.name) for output in outputs),
            2.0
            * any(
                named_class(other, word_classes) for other in table.names if other != column.name
            ),
            1.0 * any(shares_classes(column, other) for other in predicted),
            1.0 * (len(sizes) > 1 and sum(sizes[:2]) >= 0.9 * sum(sizes)),
            0.5 * is_yes_and_no(classes.keys),
            -1.5 * (len(sizes) == 1),
        ]
    )


def _name_evidence(name: str) -> float:
    about = set(subject(name)) - known.OUTCOME
    if not says(name, known.TRUTH):
        return 2 if says(name, known.LABEL) else 1.5 * says(name, known.OUTCOME)
    # "gold_member" and "true_positive" only may be the truth.
    doubtful = about & {"positive", "negative"} or not says(name, known.TRUTH - known.EVERYDAY)
    return 2.25 if about and doubtful else 4


def _mentions(output: str, target: str) -> bool:
    return (
        bool(subject(target)) and f" {' '.join(words(target))} " in f" {' '.join(words(output))} "
    )
