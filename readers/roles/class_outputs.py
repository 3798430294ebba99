"""Each model's answers when there are more than two classes."""

# ruff: noqa: RUF071 - these are names, not paths
import re
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from os.path import commonprefix

import numpy as np
import scipy

from cutline.metrics.core.arrays import Floats, Ints
from cutline.metrics.core.labels import Classes, class_key, in_sklearn_order, is_number, same_class
from cutline.metrics.core.probabilities import as_probabilities
from cutline.metrics.core.score import Scale, Score
from cutline.metrics.errors import Answer, InputError, Note, counted, quote, quote_all
from cutline.readers.column import Column
from cutline.readers.column_roles import Roles
from cutline.readers.table import Table
from cutline.readers.vocabulary import words

from .dropped import Dropped
from .evidence import codes_in
from .outputs import Output, Unanswered, own_prediction
from .quantities import conversion_notes, drop_non_numbers
from .readings import Reading
from .score_columns import Matched, ScoreGroup, sum_to_whole
from .truth import listed_classes

_SCALES: dict[str, Scale] = {"logits_converted": "softmax", "numbers_converted": "percent"}


@dataclass(frozen=True)
class ClassOutput:
    """A model's answers. `predicted` indexes the classes; `probabilities` has a row each."""

    name: str
    predicted: Ints
    probabilities: Floats | None = None
    columns: tuple[str, ...] = ()
    confidence: Floats | None = None
    notes: tuple[Note, ...] = ()
    positions: Ints | None = None
    formula: Score = field(kw_only=True)
    # Of every row of the table: the answer's index, plus a fraction that rises with its score.
    all_answers: Floats | None = field(default=None, kw_only=True)

    def of_rows(self, rows: Ints | slice) -> "ClassOutput":
        return replace(
            self,
            predicted=self.predicted[rows],
            probabilities=None if self.probabilities is None else self.probabilities[:, rows],
            confidence=None if self.confidence is None else self.confidence[rows],
            positions=None if self.positions is None else self.positions[rows],
        )

    def against_rest(self, index: int) -> Output:
        if self.probabilities is None:
            flags = (self.predicted == index) * 1.0
            formula = Score("answer", answer=self.formula.answer)
            return Output(
                self.name,
                flags,
                has_scores=False,
                notes=self.notes,
                formula=formula,
                all_scores=flags,
            )
        is_softmax = any(note.code == "logits_converted" for note in self.notes)
        notes = tuple(note for note in self.notes if not note.warning)
        name, scores = self.columns[index] or self.name, self.probabilities[index].copy()
        formula = replace(self.formula, kind="share", answer=None)
        if not is_softmax:
            formula = replace(formula, kind="score", columns=(self.columns[index],))
        return Output(
            name, scores, converted=is_softmax, notes=notes, formula=formula, all_scores=scores
        )


def per_class_groups(groups: Sequence[ScoreGroup], keys: Sequence[str]) -> list[ScoreGroup]:
    """Return the groups again, after lone columns have joined the model that they belong to."""
    lone = [c for g in groups if None in g.columns for c in (g.columns[None], g.also) if c]
    if len(lone) == len(keys) == len(groups) > 2 and sum_to_whole(lone):
        by_position = ScoreGroup(dict(zip(keys, lone, strict=True)), Matched.BY_POSITION)
        return [_abbreviated(lone, keys) or by_position]
    joined: list[Column] = []
    completed = []
    for group in groups:
        own = list(group.columns.values())
        # A class with no rows shows only as one more column with the same start to its name.
        start = commonprefix([column.name for column in own]).rstrip("0123456789")
        end = _shared_end([column.name for column in own])
        extra = [c for c in lone if c.name.startswith(start)] if own[1:] and start + end else []
        extra = [column for column in extra if column.name.endswith(end)]
        if extra and _distance_from_one([*own, *extra]) <= min(_distance_from_one(own), 0.05):
            absent = {class_key(c.name.removeprefix(start).removesuffix(end)): c for c in extra}
            completed.append(replace(group, columns=group.columns | dict(absent.items())))
            joined += extra
        else:
            completed.append(group)
    return [group for group in completed if group.columns.get(None) not in joined]


def _abbreviated(columns: Sequence[Column], keys: Sequence[str]) -> ScoreGroup | None:
    """Match columns whose names end in the start of a class: p_pos, p_neu and p_neg."""
    rising, found = sorted(keys), {}
    for column in columns:
        end = "".join(words(column.name)[-1:])
        at = bisect_left(rising, end)
        if len(meant := [key for key in rising[at : at + 2] if key.startswith(end)]) == 1:
            found[meant[0]] = column
    is_worded = not any(map(is_number, found))
    return ScoreGroup(dict(found.items())) if is_worded and len(found) == len(keys) else None


def _shared_end(names: Sequence[str]) -> str:
    """Return the names' common suffix in whole words: none for prob_sport and prob_art."""
    return re.sub(r"^[^\W_]+", "", commonprefix([name[::-1] for name in names])[::-1])


def _distance_from_one(columns: Sequence[Column]) -> float:
    totals = np.nansum([column.sampled_numbers for column in columns], axis=0)
    return float(np.mean(np.abs(totals - 1)))


def covers(groups: Sequence[ScoreGroup], keys: Sequence[str], reading: Reading) -> bool:
    """Return whether each model speaks of every class, rather than of one against the rest."""
    return all(
        set(keys) <= set(group.columns)
        or (None in group.columns and own_prediction(group, len(groups), reading.predictions))
        for group in groups
    )


def all_classes(
    classes: Classes, groups: Sequence[ScoreGroup], reading: Reading, roles: Roles
) -> dict[str, str]:
    """Return by key the name of each class that is listed, true, scored or predicted."""
    names = {key: key for group in groups for key in group.columns if key is not None}
    names |= listed_classes(roles, classes)
    for predicted in (c.classes for c in reading.predictions if roles.no_answer != "skip"):
        pairs = zip(predicted.keys, predicted.names, strict=True)
        names |= {key: name for key, name in pairs if not same_class(key, classes.keys)}
    names |= zip(classes.keys, classes.names, strict=True)
    return {key: names[key] for key in in_sklearn_order(names)}


def read_class_outputs(
    table: Table,
    reading: Reading,
    groups: Sequence[ScoreGroup],
    keys: Sequence[str],
    unanswered: Unanswered,
    dropped: Dropped,
) -> list[ClassOutput]:
    """Read each model's answers. No answer, if it counts as wrong, is a class after `keys`."""

    def answers(column: Column) -> ClassOutput:
        codes = codes_in(column.classes, keys)
        predicted = np.where(unanswered(column, keys), len(keys), codes)
        formula, every = Score("answer", answer=column.name), np.where(codes < 0, np.nan, codes)
        return ClassOutput(column.name, predicted, formula=formula, all_answers=every)

    outputs = []
    for group in groups:
        own = own_prediction(group, len(groups), reading.predictions)
        if own is not None and None in group.columns:
            hard = answers(own)
            drop_non_numbers(table, group.columns[None], dropped)
            outputs.append(_with_confidence(hard, group.columns[None]))
            continue
        for column in group.columns.values():
            drop_non_numbers(table, column, dropped)
        outputs.append(_from_scores(group, keys, own, dropped))
    if len({output.name for output in outputs}) < len(outputs):
        # The models differ in what follows the class, as in prob_cat_v1 and prob_cat_v2.
        outputs = [replace(each, name=each.name + _shared_end(each.columns)) for each in outputs]
    return outputs or [answers(column) for column in reading.predictions]


def _with_confidence(hard: ClassOutput, column: Column) -> ClassOutput:
    values = column.numbers.values
    usable = values[np.isfinite(values)]
    in_percent = len(usable) and 1 < usable.min() <= usable.max() <= 100 and usable.max() > 50
    message = (
        f"{quote(column.name)} is taken as the confidence in the predicted class"
        f"{', in per cent' if in_percent else ''}. It gives no curve for any one class."
    )
    notes = (*conversion_notes(column), Note("top_confidence", message))
    formula = replace(hard.formula, columns=(column.name,), scale="percent" if in_percent else None)
    sure = formula.of([values])
    every = hard.predicted + scipy.special.expit(sure)
    return replace(hard, confidence=sure, all_answers=every, notes=notes, formula=formula)


def _from_scores(
    group: ScoreGroup, keys: Sequence[str], hard: Column | None, dropped: Dropped
) -> ClassOutput:
    names = [column.name for column in group.columns.values()]
    if lacking := [key for key in keys if key not in group.columns]:
        alone = "Judge the predicted classes alone"
        raise InputError(
            f"None of {quote_all(names, 6)} is a score for {quote_all(lacking, 6)}. Give each "
            "class a column, or choose one class to judge against the rest.",
            option="positive",
            answers=[Answer(alone, predictions=(hard.name,), scores=())] if hard else (),
        )
    scores = np.stack([group.columns[key].numbers.values for key in keys])
    # Only a row without a truth needs this, and most files have none.
    every = (
        None
        if dropped.usable.all()
        else scores.argmax(axis=0) + scipy.special.expit(scores.max(axis=0) / 100)
    )
    scores[:, ~dropped.usable] = np.nan
    probabilities, notes = as_probabilities(scores)
    scale = next((_SCALES[note.code] for note in notes if note.code in _SCALES), None)
    notes += conversion_notes(group.columns[keys[0]])
    predicted = probabilities.argmax(axis=0)
    if hard is not None:
        rows, own = np.arange(len(predicted)), codes_in(hard.classes, keys)
        own = np.where(own < 0, predicted, own)
        lower = probabilities[own, rows] < probabilities[predicted, rows]
        if differing := int(np.sum(lower & dropped.usable)):
            message = (
                f"In {counted(differing, 'row')}, {quote(hard.name)} is not the class with the "
                "highest score. The matrix follows that column, and the curves follow the scores."
            )
            notes.append(Note("prediction_disagrees", message, warning=True))
        predicted = own
    name = commonprefix(names).rstrip(" _.:([=-") or (hard.name if hard else "scores")
    sources = tuple(group.columns[key].name for key in keys)
    formula = Score("highest", sources, hard.name if hard else None, scale)
    return ClassOutput(
        name,
        predicted,
        probabilities,
        sources,
        notes=tuple(notes),
        formula=formula,
        all_answers=every,
    )
