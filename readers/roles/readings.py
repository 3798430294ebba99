"""The whole readings that a table allows, each a truth with its outputs, and the evidence for each.

How well a model scores is no evidence. It can only contradict a reading, or order a question.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from cutline.metrics.core.labels import find_class, is_number, is_yes_and_no
from cutline.metrics.core.levels import DATE
from cutline.metrics.errors import Note, quote
from cutline.readers import vocabulary as known
from cutline.readers.column import Column
from cutline.readers.column_roles import Roles
from cutline.readers.table import TRUTH_SUFFIX, Table
from cutline.readers.vocabulary import normalize_name, says, subject, words

from .class_names import named_class
from .cutoff import as_truth, is_measurement
from .evidence import agreement, follows_from, is_output, is_top_label, shares_classes
from .model_columns import (
    MOST_WEIGHED,
    could_predict,
    find_predictions,
    find_scores,
    mentions,
    of_other_truths,
)
from .score_columns import named_alike
from .unreadable import refuse_formulas, refuse_tag_sets

# PROC LOGISTIC writes here the class that its probability is of.
SAS_LEVEL = "_LEVEL_"
# With this much evidence, a truth is named beyond fair doubt.
CONVENTIONAL = 2
_MOST_READINGS, _MOST_NUMBERED_CLASSES = 12, 10
_FILE_NAME = re.compile(r"(?i).+\.(?:jpe?g|png|gif|bmp|tiff?|wav|mp[34]|txt|pdf|dcm|npy|html?)$")


@dataclass(frozen=True)
class Reading:
    """One way to read a table. `spare` are the columns that it leaves without a role.

    Where it has found no output, `could_be_scores` are the candidates.
    """

    label: Column
    scores: Sequence[Column]
    predictions: Sequence[Column]
    spare: Sequence[Column]
    could_be_scores: Sequence[Column] = ()
    evidence: float = 0
    count: Column | None = None
    weight: Column | None = None
    notes: Sequence[Note] = ()

    @property
    def outputs(self) -> list[Column]:
        return [*self.scores, *self.predictions]

    def filled_into(self, roles: Roles) -> Roles:
        return replace(
            roles,
            label=self.label.name,
            scores=tuple(column.name for column in self.scores),
            predictions=tuple(column.name for column in self.predictions),
            count=self.count.name if self.count else roles.count,
            weight=self.weight.name if self.weight else roles.weight,
        )


def readings_of(table: Table, roles: Roles) -> list[Reading]:
    """Return a reading for each column that could be the truth, the best attested first."""
    if roles.label is not None:
        twins = {
            normalize_name(name.removesuffix(TRUTH_SUFFIX)): name for name in table.truth_columns
        }
        roles = replace(roles, label=twins.get(normalize_name(roles.label), roles.label))
    named = [table.find(name, option) for option, name in roles.named_columns()]
    once = [
        table.find(n, o) for o, n in {*roles.named_columns()} if o not in ("group", "model_column")
    ]
    if twice := [column for column, times in Counter(once).items() if times > 1]:
        raise table.refusal(f"{quote(twice[0].name)} has two roles. Give it only one.", "label")
    taken = {*named, *map(table.get, (SAS_LEVEL, *roles.reserved))}
    free = [column for column in table.columns.values() if column not in taken]
    spoken_of = [c for c in free if says(c.name, known.SCORE | known.PREDICTED)]
    refuse_formulas(table, named if roles.scores or roles.predictions else named + spoken_of)
    if roles.label is not None:
        return [_reading(table, roles, table.find(roles.label, "label"), free)]
    truths = _truths(table, roles, free)[:_MOST_READINGS]
    found = [_reading(table, roles, truth, free) for truth in truths]
    weighed = [replace(each, evidence=_evidence(each, found, table, roles)) for each in found]
    return sorted(weighed, key=lambda each: (-each.evidence, len(each.label.name)))


def _truths(table: Table, roles: Roles, free: Sequence[Column]) -> list[Column]:
    free = [c for c in free if not table.truth_columns or c.name in table.truth_columns]
    free = [column for column in free if not column.is_identifier]
    if table.truth_columns and len(free) == 1:
        return free
    named = [c for c in free if says(c.name, known.TRUTH | known.LABEL) and not is_output(c)]
    plain = [c for c in named if not subject(c.name) and not c.is_probability]
    if len(plain) == 1 and not roles.classes:
        refuse_tag_sets(plain[0])
    measured = list(filter(is_measurement, plain))
    if measured and (roles.cutoff is not None or all(map(is_measurement, named))):
        return measured[:1]
    # A "high_risk" of 0 and 1 may be an outcome.
    truths = [
        c
        for c in class_columns(free)
        if not is_output(c) or {*words(c.name)} & known.ROLE == {"risk"}
    ]
    outputs = [c for c in table.columns.values() if is_output(c) or c.is_probability][:MOST_WEIGHED]
    predicted = [c for c in outputs if not c.is_fractional and c.holds_classes][:1]
    before = [table.names[table.names.index(column.name) - 1] for column in predicted]

    def is_hinted(column: Column) -> bool:
        is_named = name_evidence(column.name) > 0 or column.name in before
        worded = [key for key in column.classes.keys if not is_number(key)]
        return is_named or any(mentions(c, column) or named_class(c.name, worded) for c in outputs)

    def could_be(column: Column) -> bool:
        # Many numbers are an age or a size, unless something says otherwise.
        is_few = not column.is_numeric or column.variety <= _MOST_NUMBERED_CLASSES
        return is_few or is_hinted(column) or any(shares_classes(column, c) for c in predicted)

    truths = [c for c in truths if could_be(c) and not is_top_label(c, table)]
    return sorted(truths, key=lambda column: not is_hinted(column))


def class_columns(columns: Iterable[Column]) -> list[Column]:
    """Return the columns whose contents could be true classes, those that are named so first."""

    def could_be(column: Column) -> bool:
        if column.is_identifier or not column.holds_classes:
            return False
        is_plain = name_evidence(column.name) > CONVENTIONAL
        return is_plain or not (column.mostly_matches(DATE) or column.mostly_matches(_FILE_NAME))

    return sorted(filter(could_be, columns), key=lambda c: (-name_evidence(c.name), c.variety != 2))


def _reading(table: Table, roles: Roles, truth: Column, free: Sequence[Column]) -> Reading:
    label = as_truth(truth, roles.cutoff)
    free = [c for c in free if c is not truth and c.name not in table.truth_columns]
    others = set(of_other_truths(label, free))
    own = [column for column in free if column not in others]
    scores, predictions = (
        list(dict.fromkeys(table.find(name, option) for name in names or ()))
        for option, names in (("score", roles.scores), ("prediction", roles.predictions))
    )
    candidates: list[Column] = []
    if roles.predictions is None:
        predictions = find_predictions(table, own, label)
        rest = [c for c in own if not (c.is_identifier or says(c.name, known.COUNT))]
        # Of two columns of the same classes, the other is the predictions.
        is_lone = len(rest) == 1 and not says(rest[0].name, known.SCORE)
        if is_lone and not (predictions or roles.scores):
            predictions = could_predict(rest, label)
    if roles.scores is None and not roles.predictions:
        rest = [column for column in own if column not in predictions]
        scores, candidates = find_scores(rest, label, predictions)
    used = {*scores, *predictions}
    return Reading(label, scores, predictions, [c for c in free if c not in used], candidates)


def name_evidence(name: str) -> float:
    """Return what a name alone says for a column being the truth."""
    about = set(subject(name)) - known.OUTCOME
    if says(name, known.TRUTH):
        # "gold_member" and "true_positive" only may be the truth.
        doubtful = about & {"positive", "negative"} or not says(name, known.TRUTH - known.EVERYDAY)
        evidence = 2.25 if about and doubtful else 4
    # pandas ends one of two merged columns with _y.
    elif says(name, known.LABEL) and not (subject(name) and words(name)[-1] == "y"):
        evidence = CONVENTIONAL
    else:
        return 1.5 if says(name, known.OUTCOME) else 0
    # "target" says more than "target_group" does.
    return evidence + (not subject(name))


def has_namesake(reading: Reading) -> bool:
    return any(mentions(column, reading.label) for column in reading.outputs[:MOST_WEIGHED])


def is_spoken_of(reading: Reading) -> bool:
    """Return whether the outputs name this truth, or classes that no mere flag would have."""
    keys = reading.label.classes.keys
    if has_namesake(reading):
        return True
    if is_yes_and_no(keys) or (len(keys) <= 2 and all(is_number(k) or not k[1:] for k in keys)):
        return False
    return _names_classes(reading) or _predicts_classes(reading)


def _names_classes(reading: Reading) -> bool:
    keys, scores = reading.label.classes.keys, reading.scores
    worded = [key for key in keys if not is_number(key)]
    return any(named_class(c.name, worded) for c in scores) or bool(named_alike(scores, keys))


def _predicts_classes(reading: Reading) -> bool:
    return any(c.holds_classes and shares_classes(reading.label, c) for c in reading.predictions)


def is_own_decision(reading: Reading) -> bool:
    """Return whether the scores give this truth exactly, and its name is not conventional."""
    is_named = name_evidence(reading.label.name) >= CONVENTIONAL
    return not is_named and follows_from(reading.label, reading.scores)


def _evidence(reading: Reading, every: Sequence[Reading], table: Table, roles: Roles) -> float:
    label, keys = reading.label, reading.label.classes.keys
    if len(every) == 1 or is_own_decision(reading):
        return -2
    sizes, is_predicted = sorted(label.classes.sizes), _predicts_classes(reading)
    is_binary = sum(sizes[-2:]) >= 0.8 * sum(sizes) or is_yes_and_no(keys[:1] + keys[-1:])
    # Exporters append their predictions right after the target.
    first = reading.predictions[0] if is_predicted else label
    # Where some columns pair up by name, a bare "label" and a bare "score" are such a pair too.
    is_bare_pair = name_evidence(label.name) > 2.5 and not subject(label.name)
    is_bare_pair &= any(not subject(column.name) for column in reading.outputs)
    is_before = table.names.index(first.name) == table.names.index(label.name) + 1
    return sum(
        [
            name_evidence(label.name),
            4.0 * any(map(has_namesake, every if is_bare_pair else [reading])),
            2.0 * _names_classes(reading),
            1.0 * is_predicted,
            1.0 * (is_before and max(every, key=lambda r: agreement(r.label, first)) is reading),
            1.0 * bool(roles.positive and find_class(roles.positive, keys)),
            # One score is no whole reading of many classes, nor is anything of one class.
            -1.0 * (not is_binary and not is_predicted and len(reading.scores) < len(keys)),
            -1.5 * (len(keys) == 1),
            -1.0 * (says(label.name, known.WHICH_MODEL) and not name_evidence(label.name)),
        ]
    )
