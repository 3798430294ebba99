"""Which reading of a table is meant: the one that stands out uncontradicted, or else a question."""

from collections.abc import Sequence
from dataclasses import replace

from cutline.metrics.core.inputs import COUNT_COLUMN
from cutline.metrics.errors import Answer, InputError, Note, quote, quote_all
from cutline.readers import vocabulary as known
from cutline.readers.column_roles import Roles
from cutline.readers.table import Table
from cutline.readers.vocabulary import says, subject

from .amounts import with_amounts
from .class_names import named_class
from .cutoff import check_classes
from .evidence import (
    agree_beyond_chance,
    agreement,
    association_p,
    follows_from,
    is_output,
    is_unrelated_to,
)
from .model_columns import MOST_WEIGHED, could_predict, is_as_few
from .readings import (
    CONVENTIONAL,
    Reading,
    class_columns,
    has_namesake,
    is_own_decision,
    is_spoken_of,
    name_evidence,
    readings_of,
)
from .unreadable import refuse_tag_sets

# A truth must lead the next by this much evidence to be taken unasked.
_CLEAR_LEAD = 1.0


def choose(table: Table, roles: Roles) -> Reading:
    """Return the reading that the roles and the file settle. Raises InputError to ask."""
    if roles.count is None and (counted := table.get(COUNT_COLUMN)):
        roles = replace(roles, count=counted.name)
    readings = readings_of(table, roles)
    if roles.label is None and (doubt := _doubt_about_truth(table, readings)):
        raise _ask_for_truth(table, readings, doubt)
    reading = readings[0]
    label = reading.label
    if not roles.classes:
        refuse_tag_sets(label)
    if not reading.outputs:
        raise _ask_for_outputs(table, reading)
    for column in reading.predictions:
        check_classes(column, "prediction")
    if table.join and table.join.answers and is_unrelated_to(label, reading.outputs):
        raise InputError(
            f"When matched {table.join.how}, the predictions are unrelated to the true labels, so "
            "the files may not line up.",
            option="key",
            answers=table.join.answers,
        )
    if roles.scores is None:
        _check_scores(reading)
    reading = with_amounts(table, reading, roles)
    return replace(reading, notes=[*_notes(reading, roles), *reading.notes])


def _doubt_about_truth(table: Table, readings: Sequence[Reading]) -> str:
    if not readings:
        return "No column looks like the true labels."
    best, *others = readings
    label, name = best.label, quote(best.label.name)
    others = [each for each in others if agreement(label, each.label) < 1]
    other_models = [each for each in others if best.evidence - each.evidence < _CLEAR_LEAD]
    if name_evidence(label.name) <= CONVENTIONAL:
        other_models += [each for each in others if has_namesake(each)]
    # Beside a model's own decisions, a lone feature is no likelier to be the truth than before.
    if not (name_evidence(label.name) or is_spoken_of(best)):
        other_models += [each for each in others if is_own_decision(each)]
    elif not says(label.name, known.TRUTH) and follows_from(label, best.scores):
        other_models += [
            each for each in others if name_evidence(each.label.name) or _scores_predict_label(each)
        ]
    if other_models:
        names = dict.fromkeys(each.label.name for each in _likeliest_first([best, *other_models]))
        return f"Any of {quote_all(names, 12)} could be the true labels."
    if is_own_decision(best):
        return (
            f"A threshold on the scores gives {name} exactly, so it may be the model's prediction "
            "rather than the true label."
        )
    if name_evidence(label.name) >= CONVENTIONAL or is_spoken_of(best):
        return ""
    if says(label.name, known.ATTRIBUTE) and not name_evidence(label.name):
        return f"{name} looks like a feature, and may not be the true label."
    # A "churn_probability" is about churn, whatever else the file has.
    other = any(says(c.name, known.OUTCOME - {*subject(label.name)}) for c in best.outputs)
    is_alone = not (best.spare or other) and name_evidence(label.name)
    if not (is_alone or len(table.truth_columns) == 1) and is_unrelated_to(label, best.outputs):
        return f"The predictions are unrelated to {name}, so it may not be the true label."
    return ""


def _scores_predict_label(reading: Reading) -> bool:
    """Return whether the scores tell this column's two classes apart, like an outcome's."""
    label = reading.label
    is_outcome = len(label.classes.keys) == 2 and not says(label.name, known.ATTRIBUTE)
    return is_outcome and bool(reading.scores) and not is_unrelated_to(label, reading.scores)


def _likeliest_first(readings: Sequence[Reading]) -> list[Reading]:
    def standing(each: Reading) -> tuple[bool, bool, float]:
        p = min((association_p(each.label, column) for column in each.outputs[:2]), default=1)
        is_behind = readings[0].evidence - each.evidence >= _CLEAR_LEAD
        return follows_from(each.label, each.scores), is_behind, p

    return sorted(readings, key=standing)


def _ask_for_truth(table: Table, readings: Sequence[Reading], doubt: str) -> InputError:
    columns = [each.label for each in _likeliest_first(readings)]
    # A "decision" is a person's as often as a model's.
    rest = [c for c in class_columns(table.columns.values()) if not c.is_numeric or c.variety <= 20]
    columns += [c for c in rest if not is_output(c) or says(c.name, known.EITHER_SIDE)]
    names = dict.fromkeys(column.name for column in columns if column.variety > 1)
    answers = (Answer(f"The true labels are in {quote(name)}", label=name) for name in names)
    remedy = "Choose the column of true labels, or add a file that has them."
    return table.refusal(f"{doubt} {remedy}", "label", answers)


def _ask_for_outputs(table: Table, reading: Reading) -> InputError:
    """Build the question of which column is the model's, by name and then by association."""
    label, spare = reading.label, [c for c in reading.spare if not c.is_identifier]
    alike, recoded = (
        could_predict(spare, label),
        [c for c in class_columns(spare) if not c.is_numeric],
    )
    columns = [*alike, *reading.could_be_scores, *filter(is_output, spare), *recoded]
    columns = list(dict.fromkeys(columns or (c for c in spare if c.is_numeric)))
    weighed = sorted(columns, key=lambda column: not is_output(column))[:MOST_WEIGHED]
    weighed.sort(key=lambda column: (not is_output(column), association_p(label, column)))
    answers = [
        Answer(f"The scores are {quote(c.name)}", scores=(c.name,))
        if c.is_numeric and c not in alike and not is_as_few(c, label)
        else Answer(f"The predicted classes are {quote(c.name)}", predictions=(c.name,))
        for c in dict.fromkeys([*weighed, *columns])
    ]
    if answers:
        names = quote_all((column.name for column in weighed), 12)
        cause = f"The column names do not show which is the model's output. Choose among {names}."
    else:
        cause = f"No column holds scores or predictions for {quote(label.name)}. Choose or add one."
    return table.refusal(cause, "score", answers)


def _check_scores(reading: Reading) -> None:
    """Ask about inferred scores that may be something else than a score for one class."""
    label, scores = reading.label, reading.scores
    names = tuple(column.name for column in scores)
    as_they_are = Answer("Use the scores as they are", scores=names)
    exact = [c for c in scores if scores[1:] and not c.is_probability and follows_from(label, [c])]
    if 0 < len(exact) < len(scores):
        rest = tuple(column.name for column in scores if column not in exact)
        raise InputError(
            f"A threshold on {quote(exact[0].name)} reproduces the true labels exactly. It may be "
            "the measurement that the labels were derived from, not a model's score.",
            option="score",
            answers=[Answer("Leave it out", scores=rest), as_they_are],
        )
    for score in () if reading.predictions or len(label.classes.keys) > 2 else scores:
        if score.stays_above_half and not named_class(score.name, label.classes.keys):
            could_be = [c for c in class_columns(reading.spare) if len(c.classes.keys) == 2]
            could_be.sort(key=lambda column: association_p(label, column))
            sure = [
                Answer(f"It is confidence in {quote(c.name)}", scores=names, predictions=(c.name,))
                for c in could_be
            ]
            is_likely = bool(could_be) and not is_unrelated_to(label, could_be[:1])
            raise InputError(
                f"{quote(score.name)} is never below 0.5, so it may be the confidence in the "
                "predicted class. If so, the predicted classes are needed too.",
                option="score",
                answers=[*sure, as_they_are] if is_likely else [as_they_are, *sure],
            )


def _notes(reading: Reading, roles: Roles) -> list[Note]:
    label, notes = reading.label, []
    guesses = [
        f"{quote_all((column.name for column in columns), 10)} as {role}"
        for given, columns, role in (
            (roles.label, [label], "the true labels"),
            (roles.predictions, reading.predictions, "predicted classes"),
            (roles.scores, reading.scores, "scores"),
        )
        if given is None and columns
    ]
    if roles.cutoff is not None:
        message = f"Split {quote(label.name)} into two classes at {roles.cutoff:.15g}."
        notes.append(Note("cutoff_applied", message))
    if guesses:
        notes.append(Note("roles_inferred", f"Took {' and '.join(guesses)}."))
    if roles.scores is not None or roles.predictions:
        return notes
    unused = [
        c for c in reading.spare if is_output(c) or (says(c.name, known.AMOUNT) and c.is_numeric)
    ]
    if not reading.scores:
        unused += [c for c in could_predict(reading.spare, label) if agree_beyond_chance(label, c)]
    if names := quote_all((column.name for column in unused), 10):
        message = f"Not used: {names}. Give it a role if it holds outputs, counts or weights."
        notes.append(Note("columns_unused", message))
    return notes
