"""What `show` was given, gathered into one table with the roles that its form settles."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import pyarrow as pa

from cutline.metrics.core.labels import choose_positive, class_key, same_class
from cutline.metrics.errors import InputError, Note, quote, quote_all
from cutline.metrics.multilabel.evaluation import aligned, by_label, names_for
from cutline.production.classifier import name_of
from cutline.readers import Table, limits
from cutline.readers.column import Column
from cutline.readers.formats.nested import spread_nested
from cutline.readers.formats.parquet import from_arrow
from cutline.readers.roles.evidence import shares_classes
from cutline.readers.roles.segment_columns import MOST_SCANNED
from cutline.readers.vocabulary import normalize_name

from . import frames
from .estimators import Scored, gives_labels, is_estimator, own_threshold, scores_of_labels

FORMS = "Give a DataFrame or a path; y_true and y_score; or a fitted estimator, X and y."


class Gathered:
    """The arguments as columns. `given` are the user's options, and `roles` those that follow."""

    def __init__(
        self, arguments: Sequence[Any], given: Mapping[str, Any], *, is_saved: bool
    ) -> None:
        self._given, self._is_saved = given, is_saved
        self._reserved: list[str] = []
        self._columns: frames.Columns = []
        self._notes: list[Note] = []
        self._thresholds: dict[str, float] = {}
        self._first = ""
        self.index: Any = None
        self.roles: dict[str, Any] = {}
        self.estimators: dict[str, Any] = {}
        first = arguments[0]
        models = list(first.values()) if isinstance(first, Mapping) else [first]
        if any(map(frames.is_lazy, arguments)):
            raise InputError(
                "A lazy frame holds no rows yet. Collect it, or count it in its engine with "
                "cutline.metrics.warehouse.count_predictions and show the result's frame."
            )
        is_fitted = len(arguments) == 3 and bool(models) and all(map(is_estimator, models))
        if is_fitted and _is_matrix(arguments[2]) and gives_labels(models[0], arguments[1]):
            self._of_label_estimators(*arguments)
        elif len(arguments) == 2 and not is_estimator(first) and has_labels(first, given):
            self._of_labels(*arguments)
        elif is_fitted:
            self._of_estimators(*arguments)
        elif any(map(is_estimator, [*models, *arguments])) or len(arguments) == 3:
            raise InputError(f"An estimator comes first, with both X and y after it. {FORMS}")
        elif len(arguments) == 2:
            self._of_scores(*arguments)
        elif frames.is_frame(first) or isinstance(first, Mapping):
            self._add(frames.columns_of(first), "the table", first)
        else:
            raise InputError(f"Cannot show a {type(first).__name__} by itself. {FORMS}")

    @property
    def rows(self) -> int:
        return len(self._columns[0][1]) if self._columns else 0

    def table(self) -> Table:
        names = [name for name, _ in self._columns]
        cells = pa.table([cells for _, cells in self._columns], names=names)
        limits.check_shape(*cells.shape)
        table = from_arrow(cells)
        # A vector is spread only where the scores may be among them.
        table = table if self.estimators else spread_nested(table)
        notes, numbers = (*table.notes, *self._notes), np.arange(len(table))
        return replace(table, row_numbers=numbers, notes=notes, thresholds=self._thresholds)

    def add_column(self, values: Any, keyword: str) -> str:
        """Add the values that an option was given, and return their column's name."""
        name = self._free_name(frames.name_of(values) or keyword)
        cells = frames.column_of(values, keyword)
        own = frames.name_of(values)
        if any(known == own and same.equals(cells) for known, same in self._columns):
            return own or name
        self._add([(name, cells)], keyword, values)
        return name

    def _free_name(self, name: str) -> str:
        taken = {
            *map(normalize_name, self._reserved),
            *(normalize_name(known) for known, _ in self._columns),
        }
        name = " ".join(name.split()) or "model"
        while normalize_name(name) in taken:
            name += " (again)"
        return name

    def _add(self, columns: frames.Columns, what: str, source: object = None) -> None:
        self._first = self._first or what
        for name, cells in columns:
            if self._columns and len(cells) != (rows := len(self._columns[0][1])):
                both = (self._first, what)
                if what == self._first:
                    both = quote(self._columns[0][0]), quote(name)
                raise InputError(
                    f"{both[0]} has {rows:,} rows, but {both[1]} has {len(cells):,}. "
                    "Give them for the same cases, in the same order."
                )
            self._columns.append((name, cells))
        if (index := frames.index_of(source)) is None:
            return
        if self.index is None:
            self.index = index
        elif not index.equals(self.index) and index.isin(self.index).all():
            raise InputError(
                f"{self._first} and {what} have the same index in different orders. To pair them "
                "by it, reindex one by the other; to pair them by position, give .to_numpy()."
            )

    def _add_truth(self, truth: Any, what: str) -> Column:
        if len(columns := frames.several_of(truth, what)) > 1:
            raise InputError(
                f"{what} has {len(columns):,} columns. Give one true label for each case; "
                "of one-hot rows, take argmax(axis=1). If a case may have several labels, name "
                "them, as in labels=['spam', 'fraud']."
            )
        name = self._free_name(frames.name_of(truth) or "actual")
        self._add([(name, frames.column_of(truth, what))], what, truth)
        self.roles |= {"label": name, "scores": (), "predictions": ()}
        return _as_read(self._columns[0][1])

    def _add_output(
        self, role: str, name: str, cells: Any, what: str, source: object = None
    ) -> str:
        self._add([(name := self._free_name(name), cells)], what, source)
        self.roles[role] += (name,)
        return name

    def _positive(self, truth: Column, known: Sequence[str] = ()) -> str:
        implied = {class_key(name): name for name in known}
        key, _ = choose_positive(truth.classes, self._given.get("positive"), implied=implied)
        return implied.get(key) or truth.classes.name_of(key)

    def _scored_class(self, classes: Sequence[str]) -> str:
        """Return the class whose scores are read: the other one, where low is to mean positive."""
        positive: str = self.roles["scores_for"]
        if not self._given.get("low_is_positive") or len(classes) > 2:
            return positive
        keys = [class_key(name) for name in classes]
        return classes[keys[0] == same_class(class_key(positive), keys)]

    def _of_scores(self, y_true: Any, y_score: Any) -> None:
        truth = self._add_truth(y_true, "y_true")
        is_several = isinstance(y_score, Mapping)
        models = y_score if is_several else {frames.name_of(y_score) or "score": y_score}
        widths = set()
        for name, scores in models.items():
            what = quote(name) if is_several else "y_score"
            columns = frames.several_of(scores, what)
            names = [f"{name}[{at}]" for at in range(len(columns))] if columns[1:] else [str(name)]
            if frames.is_frame(scores) and not is_several:
                names = [own for own, _ in frames.columns_of(scores, with_index=False)]
            is_answer = len(columns) == 1 and _holds_answers(columns[0], truth)
            for at, (own, cells) in enumerate(zip(names, columns, strict=True)):
                role = "predictions" if is_answer else "scores"
                self._add_output(role, own, cells, what, None if at else scores)
            widths.add(0 if is_answer else len(columns))
        if len(widths) != 1:
            raise InputError(
                "Give one model or more, all in one form: a score for each case, a score for "
                "each class, or predicted classes."
            )
        is_plain = widths == {1} and self._given.keys().isdisjoint(("scores_for", "cutoff"))
        if is_plain and is_several and not self._is_saved and 0 < len(truth.classes.keys) <= 2:
            # The keys name models, even where they look like the names of classes.
            self.roles["scores_for"] = self._positive(truth)

    def _of_labels(self, y_true: Any, y_score: Any, what: str = "y_score") -> None:
        truth = by_label(y_true, "y_true")
        labels = names_for(truth, self._given.get("labels"))
        self.roles |= {"labels": (), "scores": (), "predictions": (), "model_columns": ()}
        for at, label in enumerate(labels):
            cells = frames.column_of(truth.iloc[:, at], "y_true")
            self._add_output(
                "labels", f"label {label}" if label.isdigit() else label, cells, "y_true"
            )
        self._add([], "y_true", y_true)
        for name, given in (
            y_score if isinstance(y_score, Mapping) else {"score": y_score}
        ).items():
            scores = aligned(by_label(given, what), truth, what)
            role = "scores" if any(kind.kind == "f" for kind in scores.dtypes) else "predictions"
            for at, label in enumerate(labels):
                cells = frames.column_of(scores.iloc[:, at], what)
                self._add_output(role, f"{name}[{label}]", cells, what, None if at else given)

    def _of_label_estimators(self, given: Any, features: Any, y: Any) -> None:
        described = _described_by(features)
        several = given if isinstance(given, Mapping) else {name_of(given): given}
        scored = {str(k): scores_of_labels(each, features, str(k)) for k, each in several.items()}
        self._of_labels(y, {name: scores for name, (scores, _) in scored.items()}, "X")
        columns = np.reshape(self.roles["scores"], (len(scored), -1)).tolist()
        for own, (name, (_, method)) in zip(columns, scored.items(), strict=True):
            self._thresholds |= dict.fromkeys(own if method == "decision_function" else (), 0.0)
            message = f"The scores of {quote(name)} are from its {method}."
            self._notes.append(Note("estimator_scored", message))
        self._add([(self._free_name(name), cells) for name, cells in described], "X", features)

    def _of_estimators(self, given: Any, features: Any, y: Any) -> None:
        described = _described_by(features)
        # The columns of X keep their names, since options refer to them.
        self._reserved = [name for name, _ in described]
        several = given if isinstance(given, Mapping) else {None: given}
        limits.refuse_past(limits.MOST_MODELS, len(several), "models", "Give fewer.")
        every = [Scored.of(estimator, features, name) for name, estimator in several.items()]
        truth, first = self._add_truth(y, "y"), every[0]
        for scored in every:
            _check_classes(scored, first, truth)
            if len(scored.classes) > 2 and self._given.get("positive") is None:
                self.roles["classes"] = tuple(first.classes)
                wanted = {f"{scored.name}[{at}]": each for at, each in enumerate(first.classes)}
            else:
                self.roles["scores_for"] = self._positive(truth, first.classes)
                wanted = {scored.name: self._scored_class(first.classes)}
            for column, of_class in wanted.items():
                cells = frames.column_of(scored.of_class(of_class), "X")
                own = self._add_output("scores", column, cells, "X")
                self.estimators[own] = scored.estimator
                cut, notes = own_threshold(
                    scored, of_class, bool(self._given.get("low_is_positive"))
                )
                if cut is not None:
                    self._thresholds[own] = cut
                self._notes += notes
            message = f"The scores of {quote(scored.name)} are from its {scored.method}."
            self._notes.append(Note("estimator_scored", message))
        # Each row of X is one case, whatever its features are called.
        self.roles["model_columns"] = ()
        self._add(described, "X", features)


def _is_matrix(given: Any) -> bool:
    with suppress(ValueError, TypeError):
        return (
            not isinstance(given, Mapping) and len(shape := np.shape(given)) == 2 and shape[1] > 1
        )
    return False


def has_labels(truth: Any, given: Mapping[str, Any]) -> bool:
    """Return whether the truth is a matrix of several labels, and not of one-hot classes."""
    if not _is_matrix(truth):
        return False
    marks = by_label(truth, "y_true").eq(1).fillna(False).to_numpy(bool)
    return "labels" in given or not np.all(marks.sum(axis=1) == 1)


def _as_read(cells: pa.ChunkedArray) -> Column:
    return from_arrow(pa.table({"": cells})).columns.popitem()[1]


def _holds_answers(cells: pa.ChunkedArray, truth: Column) -> bool:
    column = _as_read(cells)
    # Of two classes, 0.0 and 1.0 may be a model's probabilities.
    may_be = not pa.types.is_floating(cells.type) or len(truth.classes.keys) > 2
    return may_be and column.holds_classes and shares_classes(truth, column)


def _check_classes(scored: Scored, first: Scored, truth: Column) -> None:
    keys = [class_key(name) for name in scored.classes]
    if len(keys) != len(first.classes):
        raise InputError(
            f"{quote(scored.name)} and {quote(first.name)} were fitted on different classes. "
            "Show them one at a time."
        )
    classes = truth.classes
    if strange := [classes.name_of(key) for key in classes.keys if not same_class(key, keys)]:
        raise InputError(
            f"y holds {quote_all(strange, 5)}, but {quote(scored.name)} knows only "
            f"{quote_all(scored.classes, 12)}. Give the labels as they were when it was fitted, "
            "and leave out the cases of any other class."
        )


def _described_by(features: Any) -> frames.Columns:
    """Return the columns of X, unless they are pixels, counts of words or the like."""
    if frames.is_frame(features):
        is_narrow = features.shape[1] <= limits.MOST_COLUMNS // 2
        return frames.columns_of(features) if is_narrow else []
    if isinstance(features, np.ndarray) and features.ndim == 2:
        narrow = frames.several_of(features, "X") if features.shape[1] <= MOST_SCANNED else []
        return [(f"x{at}", cells) for at, cells in enumerate(narrow)]
    is_texts = isinstance(features, list) and all(isinstance(each, str) for each in features)
    if is_texts or frames.index_of(features) is not None:
        return [(frames.name_of(features) or "X", frames.column_of(features, "X"))]
    return []
