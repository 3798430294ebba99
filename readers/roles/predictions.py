"""From a table and its roles to validated predictions."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from cutline.metrics.core.arrays import Bools
from cutline.metrics.core.labels import Classes, choose_positive, class_key, find_class
from cutline.metrics.errors import InputError, Note, quote, quote_all
from cutline.metrics.sampling import stratum_weights
from cutline.readers import limits
from cutline.readers.column import Column
from cutline.readers.column_roles import Roles
from cutline.readers.table import Table

from . import class_outputs, repeats, unanswered
from .cases import NO_ANSWER, AnyPredictions, ClassPredictions, Data, Predictions
from .choice import choose
from .class_names import named_class
from .class_order import as_listed, check_order, mapping_note, refuse_misfit_scores, resolve_order
from .class_outputs import ClassOutput
from .coding import recode_classes, renamed
from .cutoff import above
from .direction import check_direction, check_direction_of_labels
from .dropped import Dropped
from .evidence import codes_in
from .filters import apply_filters
from .label_layout import find_layout
from .labels import read_labels
from .matching import check_coding
from .orientation import Sides
from .outputs import Output, from_classes, from_scores, own_decisions, own_prediction
from .quantities import conversion_notes, read_amounts
from .readings import SAS_LEVEL, Reading
from .score_columns import Matched, ScoreGroup, group_scores, renamed_group, sum_to_whole
from .selective import check_blanks
from .sheets import Strata, with_sheet_roles
from .stacked import one_row_for_each_case
from .strays import check_score_marks
from .training import without_training_rows
from .truth import ask_for_two_classes, listed_classes, possible_classes, true_classes


def prepare(
    table: Table, roles: Roles | None = None, only: Sequence[tuple[str, str]] = ()
) -> AnyPredictions:
    """Infer the roles that are left out, read their columns and keep the rows that count.

    More than two classes stay apart, unless one of them is named as the positive one. So do
    several labels, of which `of_label` gives one.
    """
    whole = prepare_all_rows(table, roles or Roles())
    return select_cases(apply_filters(whole, only) if only else whole)


def prepare_all_rows(table: Table, roles: Roles) -> AnyPredictions:
    """Read all rows, unfiltered. Stacked models stay together, as a filter may choose one."""
    for option, ways in (("no_answer", unanswered.WAYS), ("duplicates", repeats.WAYS)):
        if (way := getattr(roles, option)) not in (None, *ways):
            raise InputError(f"{quote(way)} is not one of {quote_all(ways)}.", option=option)
    if strata := Strata.of(table):
        return _Preparation(table, with_sheet_roles(table, roles, strata), strata).result()
    if layout := find_layout(table, roles):
        return read_labels(table, roles, layout)
    return _Preparation(table, roles).result()


def select_cases(data: Data) -> Data:
    """Return the cases among some rows: with none from training, and each model's apart."""
    data = one_row_for_each_case(without_training_rows(data))
    if isinstance(data, Predictions):
        check_direction(data)
    elif isinstance(data, ClassPredictions):
        check_blanks(data)
    else:
        check_direction_of_labels(data)
    return replace(data, notes=(*data.notes, *data.dropped.notes()))


class _Preparation:
    def __init__(self, table: Table, roles: Roles, strata: Strata | None = None) -> None:
        self.table, self.roles, self.dropped, self.strata = table, roles, Dropped(table), strata
        self.as_written = choose(table, roles)
        reading = recode_classes(self.as_written, roles)
        check_coding(self.as_written, reading, roles)
        self.reading = reading = unanswered.judging_every_case(reading, roles.no_answer)
        for column in reading.scores[: limits.MOST_MODELS]:
            check_score_marks(column, roles)
        self.notes: list[Note] = []
        self.class_order: tuple[str, ...] = ()
        self.matched = Matched.BY_NAME
        if reading.count and not reading.scores:
            # A matrix's empty cell is no row that was lost.
            self.dropped.pass_over(reading.count.numbers.values == 0)
        if strata is not None:
            # A sheet's blanks are rows that no one has come to yet.
            self.dropped.pass_over(reading.label.classes.codes < 0)
        self.counts = read_amounts(table, reading.count, "count", self.dropped)
        self.weights = read_amounts(table, reading.weight, "weight", self.dropped)
        is_known = self.dropped.usable.copy()
        is_known[table.unmatched] = True
        self._is_unlabelled = is_known & (reading.label.classes.codes < 0)
        self._is_unlabelled &= self.counts is None or self.counts > 0
        self.classes = true_classes(reading, roles, self.dropped, self.counts)
        if strata is not None:
            # Which class is the rarer is a question about the whole file.
            drawn = stratum_weights(strata.codes[self.dropped.usable], strata.sizes)
            self.classes = self.classes.counting(drawn)

    def result(self) -> Predictions | ClassPredictions:
        reading, roles = self.reading, self.roles
        requested = roles.positive or (None if roles.cutoff is None else above(roles.cutoff))
        keys = possible_classes(self.classes, reading, roles)
        groups = self._renamed_groups(keys) or self._score_groups(reading, keys)
        whole = class_outputs.per_class_groups(groups, keys)
        is_wide = any(len(g.columns) > 2 and sum_to_whole(list(g.columns.values())) for g in whole)
        if (len(keys) > 2 or is_wide) and class_outputs.covers(whole, keys, reading):
            return self._multiclass(self._in_tested_order(whole, reading), requested)
        named = {key for group in groups for key in group.columns}
        if requested is None and len(keys) > 2:
            refuse_misfit_scores(whole, keys, self._name_of)
            raise ask_for_two_classes(self.classes, reading, roles, sorted(filter(None, named)))

        groups = self._in_tested_order(groups, reading)
        by_score = named.pop() if len(named) == 1 and not roles.scores_for else None
        requested = requested or self.table.positive
        positive, why = choose_positive(self.classes, requested, by_score, keys)
        sides = self._sides(keys, positive, bool(roles.low_is_positive))
        outputs = [self._scored(group, len(groups), sides) for group in groups]
        outputs = outputs or [from_classes(c, sides, self._unanswered) for c in reading.predictions]
        return self._binary(sides, outputs, why)

    def _sides(self, keys: Sequence[str], positive: str, is_low: bool) -> Sides:
        label = self.reading.label
        return Sides(
            label.name, keys, positive, self._name_of, label.classes.rows_of(positive), is_low
        )

    def _scored(self, group: ScoreGroup, models: int, sides: Sides) -> Output:
        own = own_prediction(group, models, self.reading.predictions)
        output = from_scores(self.table, group, own, sides, self._unanswered, self.dropped)
        first = next(iter(group.columns.values()))
        return own_decisions(output, first, self.reading.spare, sides.low_is_positive)

    def _unanswered(self, column: Column, keys: Sequence[str]) -> Bools:
        how = self.roles.no_answer
        wrong, notes = unanswered.unanswered(column, keys, how, self.dropped, self.counts)
        self.notes += notes
        return wrong

    def _name_of(self, key: str) -> str:
        if key in self.classes.keys:
            return self.classes.name_of(key)
        return listed_classes(self.roles, self.classes).get(key, key)

    def _score_groups(self, reading: Reading, keys: Sequence[str]) -> list[ScoreGroup]:
        scores, level = reading.scores, self.table.columns.get(SAS_LEVEL)
        scores_for = self.roles.scores_for or (_class_in(level) if level and scores else None)
        listed = listed_classes(self.roles, reading.label.classes)
        # One column for each column of predicted classes is their confidence.
        if listed and len(scores) not in (1, len(reading.predictions)):
            groups = as_listed(scores, list(listed))
        elif scores_for is None:
            groups = group_scores(scores, keys, reading.label.name)
        elif key := find_class(scores_for, keys):
            groups = [ScoreGroup({key: column}, Matched.AS_CHOSEN) for column in scores]
        else:
            raise InputError(
                f"There is no class {quote(scores_for)}. Choose one of {quote_all(keys)}.",
                option="scores_for",
            )
        models = len(class_outputs.per_class_groups(groups, keys) or reading.predictions)
        if models > limits.MOST_MODELS:
            refuse_misfit_scores(groups, keys, reading.label.classes.name_of)
        remedy = "Choose which columns to use."
        limits.refuse_past(limits.MOST_MODELS, models, "models", remedy, option="score")
        return groups

    def _renamed_groups(self, keys: Sequence[str]) -> list[ScoreGroup]:
        """Return the groups of scores that are for the classes as they were before any renaming."""
        roles, scores = self.roles, self.reading.scores
        named = {found[1] for column in scores if (found := named_class(column.name, keys))}
        is_changed = any(old != new for old, new in roles.map)
        if not (is_changed and scores) or roles.scores_for or len(named) == len(scores):
            return []
        label = recode_classes(self.as_written, replace(roles, map=())).label
        before = replace(self.reading, label=label, predictions=self.as_written.predictions)
        old = possible_classes(label.classes.among(self.dropped.usable), before, roles)
        groups = class_outputs.per_class_groups(self._score_groups(before, old), old)
        if any(None in g.columns or len(g.columns) not in (1, len(old)) for g in groups):
            return []

        def new_key(key: str) -> str:
            [name] = renamed([label.classes.name_of(key)], roles.map, set(old))
            return find_class(name, keys) or class_key(name)

        return [renamed_group(group, new_key) for group in self._in_tested_order(groups, before)]

    def _in_tested_order(self, groups: Sequence[ScoreGroup], reading: Reading) -> list[ScoreGroup]:
        label, predictions = reading.label, reading.predictions
        groups = [
            resolve_order(g, label, own_prediction(g, len(groups), predictions)) for g in groups
        ]
        for group in groups:
            check_order(group, label, self.counts, label.classes.name_of)
        if groups and len(first := groups[0].columns) > 1 and not self.class_order:
            self.class_order = tuple(self._name_of(key or "") for key in first)
            self.matched = groups[0].matched
        return groups

    def _multiclass(
        self, groups: Sequence[ScoreGroup], requested: str | None
    ) -> Predictions | ClassPredictions:
        names = class_outputs.all_classes(self.classes, groups, self.reading, self.roles)
        keys = list(names)
        self.notes += [mapping_note(g, self._name_of) for g in groups if len(g.columns) > 1]
        outputs = class_outputs.read_class_outputs(
            self.table, self.reading, groups, keys, self._unanswered, self.dropped
        )
        if requested is not None:
            positive, _ = choose_positive(self.classes, requested, implied=keys)
            sides = replace(self._sides(keys, positive, False), name_of=names.__getitem__)
            return self._binary(sides, [o.against_rest(keys.index(positive)) for o in outputs], "")
        if self.roles.low_is_positive:
            raise InputError(
                "Low scores can mean positive only where one class is judged against the rest. "
                "Choose a positive class, or leave that out.",
                option="low_is_positive",
            )
        blank = [NO_ANSWER] if any(np.any(o.predicted == len(keys)) for o in outputs) else []
        truth = codes_in(self.reading.label.classes, keys)
        return ClassPredictions(
            classes=(*names.values(), *blank), **self._common_fields(truth, outputs, [])
        )

    def _binary(self, sides: Sides, outputs: Sequence[Output], why: str) -> Predictions:
        name = sides.name_of(sides.positive)
        shared = self._common_fields(sides.truth, outputs, _class_notes(self.classes, name, why))
        return Predictions(
            classes=tuple(map(sides.name_of, sides.keys)),
            positive=name,
            negative=sides.name_of(sides.negative) if sides.negative else f"not {name}",
            **shared | {"roles": replace(shared["roles"], positive=name)},
        )

    def _common_fields(
        self, truth: Any, outputs: Sequence[Output | ClassOutput], class_notes: Sequence[Note]
    ) -> dict[str, Any]:
        self.dropped.require_a_usable_row()
        positions, reading = np.flatnonzero(self.dropped.usable), self.reading
        notes = [
            *self.table.notes,
            *reading.notes,
            *class_notes,
            *self.notes,
            *(note for output in outputs for note in output.notes),
            *conversion_notes(reading.count),
            *conversion_notes(reading.weight),
        ]
        rows = slice(None) if len(positions) == len(self.table) else positions
        weights, strata = None if self.weights is None else self.weights[rows], None
        if self.strata is not None:
            notes.append(self.strata.check(self.dropped.usable))
            drawn = stratum_weights(self.strata.codes[rows], self.strata.sizes)
            # Rows that count unequally leave a stratum's total unknown.
            is_plain = weights is None and self.counts is None
            strata = self.strata.codes[rows] if is_plain else None
            weights = drawn if weights is None else drawn * weights
        return {
            "table": self.table,
            "roles": reading.filled_into(self.roles),
            "positions": positions,
            "truth": truth[rows],
            "outputs": tuple(output.of_rows(rows) for output in outputs),
            "counts": None if self.counts is None else self.counts[rows],
            "weights": weights,
            "strata": strata,
            "dropped": self.dropped,
            "unlabelled": np.flatnonzero(self._is_unlabelled),
            "class_order": self.class_order,
            "matched": self.matched,
            "notes": tuple(dict.fromkeys(notes)),
        }


def _class_in(level: Column) -> str:
    if len(level.classes.names) != 1:
        raise InputError(
            f"{quote(level.name)} gives each case a row for each of several classes. Have SAS "
            "write a column for each instead, with PREDPROBS=INDIVIDUAL."
        )
    return level.classes.names[0]


def _class_notes(classes: Classes, positive: str, why: str) -> list[Note]:
    notes = []
    if why:
        notes.append(Note("positive_chosen", f"{quote(positive)} is the positive class, {why}."))
    if (others := len(classes.keys) - 1) > 1:
        message = f"{quote(positive)} is judged against the other {others} classes together."
        notes.append(Note("one_against_rest", message, warning=True))
    return notes
