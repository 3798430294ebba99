"""Whether a table gives its cases several labels, and which columns belong to each label."""

from collections.abc import Mapping, Sequence

import numpy as np

from cutline.metrics.errors import Answer, InputError, quote, quote_all
from cutline.readers import vocabulary as known
from cutline.readers.column import Column
from cutline.readers.column_roles import Roles
from cutline.readers.table import Table
from cutline.readers.vocabulary import says

from . import label_names as naming
from .evidence import is_output
from .label_cells import TagSets, has_yes_or_no, is_one_hot, is_yes_or_no, refuse_too_many, says_yes
from .label_models import (
    OF_TRUTH,
    Layout,
    as_models,
    fit_of,
    in_order,
    is_bare,
    is_of_outputs,
    output_columns,
    taken,
)
from .label_tags import layout_of_tags, tags_column
from .sheets import STRATUM

_CLEARLY = 3


def find_layout(table: Table, roles: Roles) -> Layout | None:
    """Return None unless the roles, or the names and the contents, say that there are several."""
    if table.matrix_rows or table.get(STRATUM) or (roles.cutoff is not None and not roles.labels):
        return None
    named = [table.find(name, "labels") for name in dict.fromkeys(roles.labels or ())]
    if named[1:]:
        refuse_too_many(len(named))
        return _of_columns(table, roles, named, is_given=True)
    if tags := next(iter(named), None) or tags_column(table, roles):
        return layout_of_tags(table, roles, TagSets(tags, roles))
    is_vector = any(name.endswith("[0]") and says(name, OF_TRUTH) for name in table.names)
    if roles.label is not None or (roles.classes and not is_vector) or len(table.names) < 4:
        return None
    free = [c for c in table.columns.values() if c.name not in taken(roles)]
    if any(is_bare(c, OF_TRUTH) for c in free if c.name in (table.truth_columns or [c.name])):
        return None
    truths = [c for c in free if c.name in table.truth_columns or not table.truth_columns]
    truths = [c for c in truths if not says(c.name, known.PREDICTED - known.EITHER_SIDE)]
    truths = [column for column in truths if not column.is_fractional]
    paired = naming.by_template({c.name: naming.spellings(c.name) for c in truths}, free)
    keys = {key for own in paired.values() if len(own) > 1 for key in own}
    named = [c for c in truths if c.name in keys and not c.is_row_number and is_yes_or_no(c)]
    # One with a stray value is refused by that value, and not passed over.
    with_strays = [c for c in truths if c.name in keys and has_yes_or_no(c)]
    layout = _of_columns(table, roles, with_strays, is_given=False) if named[1:] else None
    if layout is None and not (roles.scores or roles.predictions):
        _ask_if_paired(truths, free)
    return layout


def _ask_if_paired(truths: Sequence[Column], free: Sequence[Column]) -> None:
    """Ask about as many columns of yes and no as of probabilities, if each has one that fits it."""
    scores = [column for column in free if column.is_probability]
    truths = [column for column in truths if is_yes_or_no(column)] if scores[1:] else []
    if len(truths) != len(scores) or not scores or is_one_hot(truths):
        return
    fit = fit_of([says_yes(column) for column in truths], scores)
    own = fit.argmax(axis=0)
    if len({*own}) == len(own) and fit.max(axis=0).min() > _CLEARLY:
        names = tuple(column.name for column in truths)
        fitting = tuple(scores[at].name for at in np.argsort(own))
        text = f"Yes, with the scores {quote_all(fitting, 6)} in turn"
        alone = (Answer(f"The true labels are in {quote(name)}", label=name) for name in names[:5])
        raise InputError(
            f"Each of {quote_all(names, 6)} has scores that fit it. Are these several labels?",
            option="labels",
            answers=[Answer(text, labels=names, scores=fitting), *alone],
        )


def _of_columns(
    table: Table, roles: Roles, truths: list[Column], *, is_given: bool
) -> Layout | None:
    outputs, are_named = output_columns(table, roles, truths if is_given else [])
    names = {column.name: naming.spellings(column.name) for column in truths}
    paired = {
        template: own
        for template, own in naming.by_template(names, outputs).items()
        if len(own) > 1 and (are_named or is_of_outputs(template, own, table))
    }
    best = max(paired.values(), key=len, default={})
    refuse_too_many(len(best))
    if not is_given:
        rest = [c for c in outputs if c not in {column for _, column in best.values()}]
        is_other = any(is_output(c) and is_bare(c, known.ROLE) for c in rest)
        kept = [column for column in truths if column.name in best]
        if not best or (is_other and not are_named) or is_one_hot(kept):
            return None
        _check_numbering(table, kept, paired, outputs)
        used = {column for own in paired.values() for _, column in own.values()}
        _check_rest(kept, [] if are_named else [c for c in rest if c not in {*used, *kept}])
        truths = kept
    bare = [names[column.name][-1] for column in truths]
    labels = bare if len({*bare}) == len(bare) else [column.name for column in truths]
    if whole := {t: own for t, own in paired.items() if all(c.name in own for c in truths)}:
        labels = [next(iter(whole.values()))[column.name][0] for column in truths]
        found = [(t, [own[c.name][1] for c in truths]) for t, own in whole.items()]
    elif is_given:
        found = in_order(table, labels, outputs if are_named else [], truths)
    else:
        return None
    if roles.classes and len(roles.classes) != len(labels):
        message = f"List {len(labels):,} names, one for each label in turn."
        raise InputError(message, option="classes")
    return Layout(roles.classes or labels, truths, *as_models(found, roles))


def _check_rest(labels: Sequence[Column], rest: Sequence[Column]) -> None:
    """Ask where another outcome and another score are left, as the pairs may be features."""
    scores = [c for c in rest if c.is_probability and not says(c.name, known.DERIVED)]
    others = [c.name for c in rest if is_yes_or_no(c) and not is_output(c)] if scores else []
    if others:
        names = tuple(column.name for column in labels)
        together = [Answer(f"{quote_all(names, 4)} are several labels", labels=names)]
        alone = [Answer(f"The true labels are in {quote(n)}", label=n) for n in others[:3]]
        raise InputError(
            f"Either {quote_all(names, 4)} are several labels, or {quote(scores[0].name)} is the "
            "score for another column.",
            option="labels",
            answers=[*together, *alone] if names[2:] else [*alone, *together],
        )


def _check_numbering(
    table: Table,
    truths: Sequence[Column],
    paired: Mapping[naming.Template, Mapping[str, tuple[str, Column]]],
    outputs: Sequence[Column],
) -> None:
    """Ask where one side numbers the labels from 0 and the other from 1."""
    template, own = max(paired.items(), key=lambda each: len(each[1]))
    if not all(spelling.isdigit() for spelling, _ in own.values()):
        return
    start = naming.common_template(truths)
    sides = [
        {number: c.name for c in columns if (number := naming.filling(shape, c)).isdigit()}
        for shape, columns in ((start, table.columns.values()), (template, outputs))
    ]
    if len(sides[0]) == len(sides[1]) and sides[0].keys() != sides[1].keys():
        labels, scores = (tuple(side[n] for n in sorted(side, key=int)) for side in sides)
        raise InputError(
            f"{quote_all(labels, 3)} are not numbered as {quote_all(scores, 3)} are.",
            option="labels",
            answers=[Answer("Pair them in their order", labels=labels, scores=scores)],
        )
