"""Several labels as sets of tags: finding that column, and the model's beside it."""

import re
from collections.abc import Sequence

import scipy

from cutline.metrics.core.labels import as_people_sort, class_key
from cutline.metrics.errors import Answer, InputError, quote, quote_all
from cutline.readers import vocabulary as known
from cutline.readers.column import Column
from cutline.readers.column_roles import Roles
from cutline.readers.table import Table
from cutline.readers.tags import LISTS, SURE, separator_of
from cutline.readers.vocabulary import says

from . import label_names as naming
from .evidence import is_output
from .label_cells import (
    YES,
    TagSets,
    is_yes_or_no,
    refuse_too_many,
)
from .label_models import (
    OF_TRUTH,
    Layout,
    as_models,
    fit_of,
    in_order,
    is_bare,
    is_of_outputs,
    output_columns,
)

_OF_TAGS = frozenset({"tag", "tags", "categories", "genres", "topics", "codes", "findings"})
_MOST_TRIED = 10


def tags_column(table: Table, roles: Roles) -> Column | None:
    if roles.label is not None:
        could_be = [table.find(roles.label, "label")]
    else:
        own = [table.columns[name] for name in table.truth_columns or table.names]
        could_be = [c for c in own if is_bare(c, OF_TRUTH | _OF_TAGS) and says(c.name, OF_TRUTH)]
        could_be = could_be or (own if len(table.truth_columns) == 1 else [])
        # Beside an ordinary outcome, "tags" only describe the cases.
        described = [c for c in own if is_bare(c, _OF_TAGS) or says(c.name, OF_TRUTH)]
        described = [c for c in described if not is_output(c)][:_MOST_TRIED]
        could_be = could_be or [c for c in described if _is_spoken_of(table, c, roles)]
    if len(could_be) != 1:
        return None
    [column] = could_be
    if {*map(class_key, column.sampled_values)} <= {*map(class_key, roles.classes or ())}:
        return None
    is_sure = separator_of(column.sampled_values) in (LISTS, *SURE)
    return column if is_sure or _is_spoken_of(table, column, roles, by_scores=True) else None


def _is_spoken_of(table: Table, column: Column, roles: Roles, *, by_scores: bool = False) -> bool:
    """Return whether several tags of one cell are named by scores, or among any predictions."""
    cells = (re.split(f"[{SURE}]", each) for each in column.sampled_values)
    joined = [] if column.is_fractional else [each for each in cells if each[1:]]
    tags = {key: [key] for own in joined for tag in own if (key := tag.strip("[]{}'\" "))}
    outputs = [c for c in table.columns.values() if c is not column] if tags else []
    paired = naming.by_template(tags, outputs, of_tags=True).items()
    scored = (len(own) for template, own in paired if is_of_outputs(template, own, table))
    if 2 * max(scored, default=0) > max(len(tags), 2):
        return True
    said = (v for c in outputs if not by_scores and is_output(c) for v in c.sampled_values)
    return any(each in tags or each in column.sampled_values for each in said)


def layout_of_tags(table: Table, roles: Roles, truth: TagSets) -> Layout:
    outputs, are_named = output_columns(table, roles, [truth.column])
    if is_yes_or_no(truth.column) and not truth.separator and not roles.classes:
        raise InputError(
            f"{quote(truth.column.name)} is one label. Name two such columns or more, or one that "
            "holds sets of tags.",
            option="labels",
        )
    tags = list(roles.classes or sorted(truth.tags.values(), key=as_people_sort))
    numbers = [c for c in outputs if c.is_numeric and c.name not in (roles.predictions or ())]
    paired = {
        template: own
        for template, own in naming.by_template(
            {tag: [tag] for tag in tags}, numbers, of_tags=True
        ).items()
        if len(own) > 1 and (are_named or is_of_outputs(template, own, table))
    }
    sets = [c for c in outputs if c.name in (roles.predictions or ())] or [
        c for c in outputs if not are_named and _holds_tags(table, c, truth)
    ]
    predicted = {column.name: [column] for column in sets}
    template, best = max(paired.items(), key=lambda each: len(each[1]), default=(((), ()), {}))
    vector = [c for c in numbers if re.search(r"\[\d+\]$", c.name) and is_output(c)]
    if len(best) < len(tags) and (roles.classes or vector or (roles.scores and not best)):
        columns = numbers if roles.scores else vector
        if columns and not roles.classes:
            raise _ask_for_order(truth, tags, columns)
        found = in_order(table, tags, columns, []) if columns or not sets else []
    elif best:
        # A label that no case has is known by its column alone.
        used = {column for _, column in best.values()}
        rest = [c for c in numbers if c not in used and any(template) and not roles.classes]
        others = {
            column for t, own in paired.items() if t != template for _, column in own.values()
        }
        rest = [c for c in rest if c not in others and c.is_fractional]
        tags = [*best, *filter(None, (naming.filling(template, column) for column in rest))]
        refuse_too_many(len(tags := sorted(tags, key=as_people_sort)))
        paired = naming.by_template({tag: [tag] for tag in tags}, numbers, of_tags=True)
        found = [
            (t, [own[n][1] for n in tags]) for t, own in paired.items() if len(own) == len(tags)
        ]
    elif sets:
        said = (TagSets(column, roles, truth.separator).tags for column in sets)
        every = {key: tag for own in (*said, truth.tags) for key, tag in own.items()}
        tags, found = sorted(every.values(), key=as_people_sort), []
        refuse_too_many(len(tags))
    else:
        raise table.refusal(
            f"{quote(truth.column.name)} gives some cases several labels, and no column holds "
            "scores or predicted tags for them. Name each column of scores after its label.",
            "score",
        )
    scores, answers = as_models(found, roles)
    keys = {*map(class_key, tags)}
    unscored = [tag for key, tag in truth.tags.items() if key not in keys]
    return Layout(tags, [truth.column], scores, answers | predicted, truth, unscored)


def _holds_tags(table: Table, column: Column, truth: TagSets) -> bool:
    is_alone = table.join is not None or len(table.names) == 2
    is_meant = is_output(column) or says(column.name, known.MODEL) or is_alone
    if column.is_probability or column.is_identifier or not is_meant or "[" in column.name:
        return False
    some = Column(column.name, column.cells.slice(0, 200), None)
    said = TagSets(some, truth.roles, truth.separator).tags
    return 2 * len(said.keys() & truth.tags.keys()) >= len(said) and column.variety > 0


def _ask_for_order(truth: TagSets, tags: Sequence[str], columns: Sequence[Column]) -> InputError:
    """Build the question of a vector's order. Each label's own scores fit its cases best."""
    answers, size = [], len(tags)
    if not len(columns) % size:
        fit = fit_of([marks == YES for marks in truth.marks(tags)], columns[:size]).T
        fitting = tuple(
            tags[at] for at in scipy.optimize.linear_sum_assignment(fit, maximize=True)[1]
        )
        orders = dict.fromkeys([fitting, tuple(sorted(tags))])
        answers = [Answer(f"The order is {quote_all(each, 8)}", classes=each) for each in orders]
    return InputError(
        f"The scores from {quote(columns[0].name)} on do not say which label each is for. List the "
        "labels in their order.",
        option="classes",
        answers=answers,
    )
