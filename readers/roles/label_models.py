"""Which columns are a model's, for each of several labels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from cutline.metrics.core.arrays import Bools, Floats, evenly_spaced
from cutline.metrics.errors import Answer, InputError, quote, quote_all
from cutline.readers import limits
from cutline.readers import vocabulary as known
from cutline.readers.column import Column
from cutline.readers.column_roles import Roles
from cutline.readers.table import Table
from cutline.readers.vocabulary import words

from . import label_names as naming
from .label_cells import TagSets, is_yes_or_no

OF_TRUTH, _OF_OUTPUT = known.TRUTH | known.LABEL, known.SCORE | known.PREDICTED | known.MODEL
_MOST_FITTED = 5000
Models = dict[str, list[Column]]


@dataclass(frozen=True)
class Layout:
    """The `truths` and each model have a column for each label, or else one column of tags.

    `unscored` are the tags that have no column of scores.
    """

    labels: Sequence[str]
    truths: Sequence[Column]
    scores: Models
    predictions: Models
    tags: TagSets | None = None
    unscored: Sequence[str] = field(default_factory=list)


def taken(roles: Roles) -> set[str | None]:
    return {roles.count, roles.weight, roles.group, *roles.reserved, *(roles.model_columns or ())}


def is_bare(column: Column, role: frozenset[str]) -> bool:
    """Return whether a name is only a role's, with no word of a label or a model."""
    said = {*words(column.name)}
    return bool(said) and said <= role and not column.is_identifier and column.variety > 0


def is_of_outputs(
    template: naming.Template, own: Mapping[str, tuple[str, Column]], table: Table
) -> bool:
    said = {*template[0], *template[1]}
    # A blank column among the others is refused later, by its name.
    columns = [column for _, column in own.values() if column.sampled_values]
    if (
        said & known.DERIVED
        or not columns
        or not all(c.is_numeric or is_yes_or_no(c) for c in columns)
    ):
        return False
    is_marked = table.join or all(key != own[key][0] for key in own)
    is_opposite = not said and (is_marked or all(c.is_fractional for c in columns))
    return bool(said & _OF_OUTPUT or is_opposite) or all(c.is_probability for c in columns)


def output_columns(
    table: Table, roles: Roles, truths: Sequence[Column]
) -> tuple[list[Column], bool]:
    """Return the columns that a model may have written, and whether they were named as such."""
    given = [table.find(name, "score") for name in roles.scores or ()]
    given += [table.find(name, "prediction") for name in roles.predictions or ()]
    busy = {*taken(roles), *table.truth_columns, *(column.name for column in truths)}
    return given or [c for c in table.columns.values() if c.name not in busy], bool(given)


def fit_of(has: Sequence[Bools], scores: Sequence[Column]) -> Floats:
    """Return the correlation of each label, in the rows, with each score, in standard errors."""
    rows = evenly_spaced(len(has[0]), _MOST_FITTED)
    values = np.nan_to_num([each.numbers.values[rows] for each in scores], posinf=0, neginf=0)
    with np.errstate(all="ignore"):
        both = np.corrcoef([own[rows] for own in has], values)
    return np.asarray(np.nan_to_num(both[: len(has), len(has) :]) * np.sqrt(len(rows)))


def in_order(
    table: Table, labels: Sequence[str], given: Sequence[Column], truths: Sequence[Column]
) -> list[tuple[naming.Template, list[Column]]]:
    """Return columns whose names do not pair up: each model's, in the order of the labels."""
    size = len(labels)
    if not given or len(given) % size:
        scores = tuple(
            c.name for c in table.columns.values() if c.is_fractional and c not in truths
        )
        fits = bool(scores) and not given and not len(scores) % size
        raise table.refusal(
            f"The names do not show which column holds the scores of each of {quote_all(labels, 6)}"
            ". Name one column for each label, in that order.",
            "score",
            [Answer(f"They are {quote_all(scores, 6)}, in that order", scores=scores)] * fits,
        )
    models = [list(given[at : at + size]) for at in range(0, len(given), size)]
    worded = {label: [label] for label in labels if not label.isdigit()}
    for own in naming.by_template(worded, given, of_tags=True).values():
        for label, (_, column) in own.items():
            if len(own) > 1 and (meant := labels[given.index(column) % size]) != label:
                raise InputError(
                    f"{quote(column.name)} is named after {quote(label)}, but stands in the place "
                    f"of {quote(meant)}. Give the columns in the order of the labels.",
                    option="score",
                )
    return [(naming.common_template(columns), columns) for columns in models]


def as_models(
    found: Sequence[tuple[naming.Template, list[Column]]], roles: Roles
) -> tuple[Models, Models]:
    """Return the models that give scores, and those that give yes or no."""
    remedy = "Choose which columns to use."
    limits.refuse_past(limits.MOST_MODELS, len(found), "models", remedy, option="score")
    scores: Models = {}
    answers: Models = {}
    for template, columns in found:
        is_named = columns[0].name in (roles.predictions or ()) or not roles.scores
        is_answer = is_named and all(is_yes_or_no(c) or not c.variety for c in columns)
        kind, name = answers if is_answer else scores, naming.model_name(template, columns[0])
        name = name or ("prediction" if is_answer else "score")
        whole = " ".join([*template[0], *template[1]])
        kind[next(n for n in (name, whole, f"{name} {len(kind) + 1}") if n and n not in kind)] = (
            columns
        )
    return scores, answers
