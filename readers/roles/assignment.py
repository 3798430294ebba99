"""The columns in their roles: those that were named, and the rest inferred."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from cutline.metrics.errors import InputError, Note, quote, quote_all

from .. import vocabulary as known
from ..column import Column
from ..options import Roles
from ..table import COUNT_COLUMN, TRUTH_SUFFIX, Table
from ..vocabulary import spaced
from .class_names import named_class
from .class_order import listed_keys
from .counts import count_of_pairs, suspected_count
from .cutoff import as_two_classes, is_measurement, offer_cutoff
from .doubts import check_join, check_scores, check_truth, unused_notes
from .evidence import is_output, shares_classes
from .infer_outputs import infer_predictions, infer_scores, of_another_truth
from .infer_truth import infer_label
from .unreadable import refuse_formulas, refuse_tag_sets

# PROC LOGISTIC writes here the class that its probability is of.
_SAS_LEVEL = "_LEVEL_"


@dataclass(frozen=True)
class Assignment:
    """`listed` are the names of the classes that the user gave, by their keys."""

    label: Column
    scores: Sequence[Column]
    predictions: Sequence[Column]
    count: Column | None
    weight: Column | None
    notes: Sequence[Note]
    listed: dict[str, str]
    is_matrix: bool
    scores_for: str | None

    def filled_into(self, roles: Roles) -> Roles:
        return replace(
            roles,
            label=self.label.name,
            scores=tuple(column.name for column in self.scores),
            predictions=tuple(column.name for column in self.predictions),
            count=self.count.name if self.count else roles.count,
            weight=self.weight.name if self.weight else None,
        )


def find_label(table: Table, roles: Roles) -> Column:
    """The column of true classes, as named or inferred."""
    if roles.label is not None:
        twins = {spaced(name.removesuffix(TRUTH_SUFFIX)): name for name in table.truth_columns}
        return table.find(twins.get(spaced(roles.label), roles.label), "label")
    taken = [table.get(name) for name in (*roles.columns(), *roles.reserved)]
    free = [table.columns[name] for name in table.truth_columns or table.names]
    free = [column for column in free if column not in taken and column.name != _SAS_LEVEL]
    if table.truth_columns and len(lone := [c for c in free if not c.is_identifier]) == 1:
        return lone[0]
    named = [c for c in free if known.says(c.name, known.TRUTH | known.LABEL) and not is_output(c)]
    plainly = [c for c in named if not known.subject(c.name) and not c.is_probability]
    if len(plainly) == 1 and not roles.classes:
        refuse_tag_sets(plainly[0])
    measured = [c for c in plainly if is_measurement(c)]
    if measured and (roles.cutoff is not None or all(map(is_measurement, named))):
        return measured[0]
    return infer_label(table, free)


def assign(table: Table, roles: Roles) -> Assignment:
    def find(name: str | None, option: str) -> Column | None:
        return None if name is None else table.find(name, option)

    label = None if roles.label is None else find_label(table, roles)
    count = table.get(COUNT_COLUMN) if roles.count is None else find(roles.count or None, "count")
    weight = find(roles.weight, "weight")
    level = table.columns.get(_SAS_LEVEL)
    stacked_by = [table.find(name, "model_column").name for name in roles.model_columns or ()]
    apart = {spaced(name) for name in (*roles.reserved, *table.truth_columns, *stacked_by)}
    apart |= {spaced(table.find(roles.group, "group").name)} if roles.group else set()
    scores = list(dict.fromkeys(table.find(name, "score") for name in roles.scores or ()))
    predictions = list(
        dict.fromkeys(table.find(name, "prediction") for name in roles.predictions or ())
    )

    def taken() -> list[Column]:
        return [column for column in (label, count, weight, *scores, *predictions) if column]

    def free() -> list[Column]:
        used = {_SAS_LEVEL, *(column.name for column in taken())}
        return [
            c for name, c in table.columns.items() if name not in used and spaced(name) not in apart
        ]

    if twice := [column for column, times in Counter(taken()).items() if times > 1]:
        raise table.refusal(f"{quote(twice[0].name)} has two roles. Give it only one.", "label")

    spoken_of = [c for c in free() if known.says(c.name, known.SCORE | known.PREDICTED)]
    refuse_formulas(table, taken() + spoken_of * (not (scores or predictions)))
    guesses, notes = [], []
    if label is None:
        label = find_label(table, roles)
        guesses.append(f"{quote(label.name)} as the true classes")
    if roles.cutoff is not None:
        label = as_two_classes(label, roles.cutoff)
        message = f"Split {quote(label.name)} into two classes at {roles.cutoff:.15g}."
        notes.append(Note("cutoff_applied", message))
    elif is_measurement(label):
        raise offer_cutoff(label)
    _check_classes(label, "label")
    if not roles.classes:
        refuse_tag_sets(label)
    apart |= {spaced(column.name) for column in of_another_truth(label, free())}
    if roles.predictions is None:
        predictions = infer_predictions(table, free(), label)
        if predictions:
            guesses.append(f"{_names(predictions)} as predicted classes")
    if roles.scores is None and not roles.predictions:
        scores = infer_scores(table, free(), label, predictions)
        if scores:
            guesses.append(f"{_names(scores)} as scores")
    if not scores and not predictions:
        raise table.refusal("Choose a column of scores or of predicted classes.", "score")
    for column in predictions:
        _check_classes(column, "prediction")
        if not shares_classes(label, column):
            raise InputError(
                f"{_other_classes(column, label)}. Use the same names in both columns, "
                "or choose another column.",
                option="prediction",
            )

    outputs = [*scores, *predictions]
    is_matrix = table.matrix_rows is not None
    if count is None and roles.count is None and not weight:
        judged = [label, *outputs, *(table.columns[name] for name in stacked_by)]
        if not scores and (count := count_of_pairs(judged, free())):
            guesses.append(f"{quote(count.name)} as the number of cases in each row")
            is_matrix = True
        else:
            notes += suspected_count(judged, free())
    notes += check_join(table, label, outputs)
    if roles.label is None and roles.cutoff is None and roles.positive is None:
        notes += check_truth(table, label, outputs, free())
    if not predictions:
        notes += _lone_confidence_notes(scores, label, free() if roles.scores is None else [])
    if guesses:
        notes.append(Note("roles_inferred", f"Took {' and '.join(guesses)}."))
    if roles.scores is None:
        notes += check_scores(label, scores)
        notes += unused_notes(label, free(), () if scores or roles.predictions else predictions)
    scores_for = roles.scores_for or (_class_in(level) if level and scores else None)
    listed = listed_keys(roles.classes, label) if roles.classes else {}
    return Assignment(
        label, scores, predictions, count, weight, notes, listed, is_matrix, scores_for
    )


def _class_in(level: Column) -> str:
    if len(level.classes.names) != 1:
        raise InputError(
            f"{quote(level.name)} gives each case a row for each of several classes. Have SAS "
            "write a column for each instead, with PREDPROBS=INDIVIDUAL."
        )
    return level.classes.names[0]


def _lone_confidence_notes(
    scores: Sequence[Column], label: Column, unused: Sequence[Column]
) -> list[Note]:
    """Read as the score for one class, a confidence gives plausible and wrong results."""
    classed = [c for c in unused if known.says(c.name, known.PREDICTED | known.LABEL)]
    notes = []
    for score in scores:
        if not score.never_doubts or named_class(score.name, label.classes.keys):
            continue
        cause = (
            f"{quote(score.name)} stays above a half, as the confidence in a predicted class does"
        )
        for column in classed:
            if column.holds_classes and not shares_classes(label, column):
                raise InputError(
                    f"{cause}, but {_other_classes(column, label)}. Use the same names in both "
                    "columns, or choose the score to have it read as it stands.",
                    option="score",
                )
        message = f"{cause}. If it is that, these results are wrong: add the predicted classes."
        notes.append(Note("confidence_suspected", message, warning=True))
    return notes


def _other_classes(predicted: Column, label: Column) -> str:
    return (
        f"{quote(predicted.name)} holds {quote_all(predicted.classes.names, 5)}, while the true "
        f"classes are {quote_all(label.classes.names, 5)}"
    )


def _names(columns: Sequence[Column]) -> str:
    return quote_all((column.name for column in columns), 10)


def _check_classes(column: Column, option: str) -> None:
    if is_measurement(column):
        raise InputError(
            f"{quote(column.name)} holds measurements, not classes. Choose it as a score instead.",
            option=option,
        )
    if not column.classes.keys:
        raise InputError(f"{quote(column.name)} is empty. Choose another column.", option=option)
