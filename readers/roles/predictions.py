"""From a table and its roles to validated predictions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from cutline.metrics.core.arrays import Floats
from cutline.metrics.core.labels import Classes, choose_positive, class_key, same_class
from cutline.metrics.core.sample import amounts_of
from cutline.metrics.errors import Answer, InputError, Note, quote, quote_all

from .. import limits
from ..options import Roles
from ..table import Table
from . import class_outputs
from .assignment import Assignment, assign
from .cases import ClassPredictions, Predictions
from .class_order import (
    as_listed,
    check_order,
    codes_in,
    mapping_note,
    refuse_misfit_scores,
    settled,
)
from .class_outputs import ClassOutput
from .cutoff import above
from .dropped import Dropped
from .filters import narrowed
from .orientation import Sides
from .outputs import Output, from_classes, from_scores, own_prediction, stray_answers_note
from .quantities import conversion_notes, read_amounts
from .score_columns import Matched, ScoreGroup, add_up, group_scores
from .spelling import spelling_notes
from .stacked import unstacked
from .truth import possible_classes, true_classes


def prepare(table: Table, roles: Roles | None = None) -> Predictions | ClassPredictions:
    """Infer the roles that are left out, read their columns and drop the unusable rows.

    More than two classes stay apart, unless one of them is named as the positive one.
    """
    whole = every_row(table, roles or Roles())
    return unstacked(narrowed(whole, [roles.only]) if roles and roles.only else whole)


def every_row(table: Table, roles: Roles) -> Predictions | ClassPredictions:
    """Before any filter, and with stacked models still together, since a filter may choose one."""
    return _Preparation(table, roles).result()


class _Preparation:
    def __init__(self, table: Table, roles: Roles) -> None:
        self.table, self.roles = table, roles
        self.columns, self.dropped = assign(table, roles), Dropped(table)
        self.notes: list[Note] = []
        self.class_order: tuple[str, ...] = ()
        self.matched = Matched.BY_NAME
        if self.columns.is_matrix and self.columns.count:
            self.dropped.pass_over(self.columns.count.numbers.values == 0)
        self.counts = read_amounts(table, self.columns.count, "count", self.dropped)
        self.weights = read_amounts(table, self.columns.weight, "weight", self.dropped)
        counted = true_classes(self.columns, self.dropped, self.counts)
        self.classes = counted.counting(_of_rows(self.counts, self.dropped.usable))

    def result(self) -> Predictions | ClassPredictions:
        columns, requested = self.columns, self.roles.positive
        if requested is None and self.roles.cutoff is not None:
            requested = above(self.roles.cutoff)
        keys = possible_classes(self.classes, columns, requested)
        groups = _score_groups(columns, keys)
        whole = class_outputs.per_class_groups(groups, keys)
        is_wide = any(len(g.columns) > 2 and add_up(list(g.columns.values())) for g in whole)
        if (len(keys) > 2 or is_wide) and class_outputs.covers(whole, keys, columns):
            return self._many(self._in_tested_order(whole), requested)
        if requested is None and len(keys) > 2:
            refuse_misfit_scores(whole, keys, self._name_of)
            _offer_predictions_alone(columns)

        groups = self._in_tested_order(groups)
        named = {
            key
            for group in groups
            for key in group.columns
            if group.matched is not Matched.AS_CHOSEN
        }
        named_by_score = named.pop() if len(named) == 1 else None
        positive, why = choose_positive(self.classes, requested, named_by_score, keys)
        sides = Sides(columns.label.name, keys, positive, self._name_of, self.roles.low_is_positive)
        owns = [own_prediction(group, len(groups), columns.predictions) for group in groups]
        outputs = [
            from_scores(self.table, group, own, sides, self.dropped)
            for group, own in zip(groups, owns, strict=True)
        ] or [from_classes(column, sides, self.dropped) for column in columns.predictions]
        for column in columns.predictions if not groups else ():
            amounts = self._amounts_of_known(keys)
            self.notes += stray_answers_note(column, sides, columns.label.classes, amounts)
        return self._binary(sides, outputs, why)

    def _amounts_of_known(self, keys: Sequence[str]) -> Floats:
        """What each row of the table counts for, if its truth is one of these classes."""
        known = (codes_in(self.columns.label.classes, keys) >= 0) & Dropped(self.table).usable
        return np.nan_to_num(amounts_of(len(known), self.counts, self.weights) * known, posinf=0)

    def _name_of(self, key: str) -> str:
        listed = None if key in self.classes.keys else self.columns.listed.get(key)
        return listed or self.classes.name_of(key)

    def _in_tested_order(self, groups: Sequence[ScoreGroup]) -> list[ScoreGroup]:
        label, predictions = self.columns.label, self.columns.predictions
        groups = [settled(g, label, own_prediction(g, len(groups), predictions)) for g in groups]
        for group in groups:
            self.notes += check_order(group, label, self.counts, self._name_of)
        if groups and len(first := groups[0].columns) > 1:
            self.class_order = tuple(self._name_of(key or "") for key in first)
            self.matched = groups[0].matched
        return groups

    def _many(
        self, groups: Sequence[ScoreGroup], requested: str | None
    ) -> Predictions | ClassPredictions:
        names = class_outputs.all_classes(self.classes, groups, self.columns)
        keys = list(names)
        self.notes += [mapping_note(g, self._name_of) for g in groups if len(g.columns) > 1]
        outputs = class_outputs.read_class_outputs(
            self.table, self.columns, groups, keys, self.dropped
        )
        if requested is None and self.roles.low_is_positive:
            raise InputError(
                "Low scores can mean positive only where one class is judged against the rest. "
                "Choose a positive class, or leave that out.",
                option="low_is_positive",
            )
        if requested is None:
            truth = codes_in(self.columns.label.classes, keys)
            return ClassPredictions(
                classes=tuple(names.values()), **self._shared(truth, outputs, [])
            )
        positive, _ = choose_positive(self.classes, requested, implied=keys)
        sides = Sides(self.columns.label.name, keys, positive, names.__getitem__)
        return self._binary(
            sides, [each.against_rest(keys.index(positive)) for each in outputs], ""
        )

    def _binary(self, sides: Sides, outputs: Sequence[Output], why: str) -> Predictions:
        name, truth = (
            sides.name_of(sides.positive),
            self.columns.label.classes.rows_of(sides.positive),
        )
        shared = self._shared(truth, outputs, _class_notes(self.classes, name, why))
        return Predictions(
            classes=tuple(map(sides.name_of, sides.keys)),
            positive=name,
            negative=sides.name_of(sides.negative) if sides.negative else f"not {name}",
            **shared | {"roles": replace(shared["roles"], positive=name)},
        )

    def _shared(
        self, truth: Any, outputs: Sequence[Output | ClassOutput], class_notes: Sequence[Note]
    ) -> dict[str, Any]:
        self.dropped.require_a_usable_row()
        positions = np.flatnonzero(self.dropped.usable)
        notes = [
            *self.table.notes,
            *self.columns.notes,
            *spelling_notes(self.table, [self.columns.label, *self.columns.predictions]),
            *class_notes,
            *self.notes,
            *(note for output in outputs for note in output.notes),
            *conversion_notes(self.columns.count),
            *conversion_notes(self.columns.weight),
            *self.dropped.notes(),
        ]
        rows = slice(None) if len(positions) == len(self.table) else positions
        return {
            "table": self.table,
            "roles": self.columns.filled_into(self.roles),
            "positions": positions,
            "truth": truth[rows],
            "outputs": tuple(output.of_rows(rows) for output in outputs),
            "counts": _of_rows(self.counts, rows),
            "weights": _of_rows(self.weights, rows),
            "dropped": self.dropped,
            "class_order": self.class_order,
            "matched": self.matched,
            "notes": tuple(dict.fromkeys(notes)),
        }


def _offer_predictions_alone(columns: Assignment) -> None:
    if names := tuple(column.name for column in columns.predictions):
        raise InputError(
            f"The scores in {quote_all((c.name for c in columns.scores), 4)} are not one for each "
            "class. Choose one class to judge against the rest, or leave the scores out.",
            option="positive",
            answers=[Answer("Judge the predicted classes alone", predictions=names)],
        )


def _of_rows(amounts: Floats | None, rows: Any) -> Floats | None:
    return None if amounts is None else np.asarray(amounts[rows])


def _score_groups(columns: Assignment, keys: Sequence[str]) -> list[ScoreGroup]:
    remedy, scores_for = "Choose which columns to use.", columns.scores_for
    # One column for each column of predicted classes is their confidence.
    is_per_class = len(columns.scores) not in (1, len(columns.predictions))
    if columns.listed and is_per_class:
        groups = as_listed(columns.scores, list(columns.listed))
    elif scores_for is None:
        groups = group_scores(columns.scores, keys, columns.label.name)
    elif key := same_class(class_key(scores_for), keys):
        groups = [ScoreGroup({key: column}, Matched.AS_CHOSEN) for column in columns.scores]
    else:
        raise InputError(
            f"There is no class {quote(scores_for)}. Choose one of {quote_all(keys)}.",
            option="scores_for",
        )
    models = len(class_outputs.per_class_groups(groups, keys) or columns.predictions)
    if models > limits.MOST_MODELS:
        refuse_misfit_scores(groups, keys, columns.label.classes.name_of)
    limits.refuse_past(limits.MOST_MODELS, models, "models", remedy, option="score")
    return groups


def _class_notes(classes: Classes, positive: str, why: str) -> list[Note]:
    notes = []
    if why:
        notes.append(Note("positive_chosen", f"{quote(positive)} is the positive class, {why}."))
    if (others := len(classes.keys) - 1) > 1:
        message = f"{quote(positive)} is judged against the other {others} classes together."
        notes.append(Note("one_against_rest", message, warning=True))
    return notes
