"""Whether a table gives its cases several labels, and which columns belong to each label."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from cutline.metrics.core.labels import as_people_sort, class_key
from cutline.metrics.errors import Answer, InputError, quote, quote_all
from cutline.readers import limits
from cutline.readers import vocabulary as known
from cutline.readers.column import Column
from cutline.readers.column_roles import Roles
from cutline.readers.table import Table
from cutline.readers.tags import LISTS, SURE, separator_of
from cutline.readers.vocabulary import says, words

from . import label_names as naming
from .evidence import is_output
from .label_cells import YES, TagSets, is_one_hot, is_yes_or_no, refuse_too_many

_OF_TAGS = frozenset({"tag", "tags", "categories", "genres", "topics", "codes", "findings"})
_OF_TRUTH, _OF_OUTPUT = known.TRUTH | known.LABEL, known.SCORE | known.PREDICTED | known.MODEL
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


def find_layout(table: Table, roles: Roles) -> Layout | None:
    """Return None unless the roles, or the names and the contents, say that there are several."""
    if table.matrix_rows or (roles.cutoff is not None and not roles.labels):
        return None
    named = [table.find(name, "labels") for name in dict.fromkeys(roles.labels or ())]
    if named[1:]:
        refuse_too_many(len(named))
        return _of_columns(table, roles, named, is_given=True)
    if tags := next(iter(named), None) or (None if roles.classes else _tags_column(table, roles)):
        return _of_tags(table, roles, TagSets(tags, roles))
    if roles.label is not None or roles.classes or len(table.names) < 4:
        return None
    free = [c for c in table.columns.values() if c.name not in _taken(roles)]
    if any(_is_bare(c, _OF_TRUTH) for c in free if c.name in (table.truth_columns or [c.name])):
        return None
    truths = [c for c in free if c.name in table.truth_columns or not table.truth_columns]
    truths = [c for c in truths if not says(c.name, known.PREDICTED - known.EITHER_SIDE)]
    # By their names first, since that reads no cell.
    paired = naming.by_template({c.name: naming.spellings(c.name) for c in truths}, free)
    keys = {key for own in paired.values() if len(own) > 1 for key in own}
    truths = [c for c in truths if c.name in keys and not c.is_row_number and is_yes_or_no(c)]
    return _of_columns(table, roles, truths, is_given=False) if truths[1:] else None


def _taken(roles: Roles) -> set[str | None]:
    return {roles.count, roles.weight, roles.group, *roles.reserved, *(roles.model_columns or ())}


def _is_bare(column: Column, role: frozenset[str]) -> bool:
    """Return whether a name is only a role's, with no word of a label or a model."""
    said = {*words(column.name)}
    return bool(said) and said <= role and not column.is_identifier and column.variety > 0


def _tags_column(table: Table, roles: Roles) -> Column | None:
    if roles.label is not None:
        could_be = [table.find(roles.label, "label")]
    else:
        own = [table.columns[name] for name in table.truth_columns or table.names]
        could_be = [c for c in own if _is_bare(c, _OF_TRUTH | _OF_TAGS) and says(c.name, _OF_TRUTH)]
        could_be = could_be or (own if len(table.truth_columns) == 1 else [])
        # Beside an ordinary outcome, "tags" only describe the cases.
        described = [c for c in own if _is_bare(c, _OF_TAGS) or says(c.name, known.TRUTH)]
        could_be = could_be or [c for c in described if _is_spoken_of(table, c, roles)]
    if len(could_be) != 1 or (column := could_be[0]).is_fractional:
        return None
    is_sure = separator_of(column.sampled_values) in (LISTS, *SURE)
    return column if is_sure or _is_spoken_of(table, column, roles, by_scores=True) else None


def _is_spoken_of(table: Table, column: Column, roles: Roles, *, by_scores: bool = False) -> bool:
    """Return whether several tags of one cell are named by scores, or among any predictions."""
    cells = (re.split(f"[{SURE}]", each) for each in column.sampled_values)
    joined = [] if column.is_fractional else [each for each in cells if each[1:]]
    tags = {key: [key] for own in joined for tag in own if (key := tag.strip("[]{}'\" "))}
    outputs = [c for c in table.columns.values() if c is not column] if tags else []
    paired = naming.by_template(tags, outputs).items()
    scored = (len(own) for template, own in paired if _is_of_outputs(template, own, table))
    if 2 * max(scored, default=0) > max(len(tags), 2):
        return True
    said = (v for c in outputs if not by_scores and is_output(c) for v in c.sampled_values)
    return any(each in tags or each in column.sampled_values for each in said)


def _is_of_outputs(
    template: naming.Template, own: Mapping[str, tuple[str, Column]], table: Table
) -> bool:
    said, columns = {*template[0], *template[1]}, [column for _, column in own.values()]
    if not all(c.is_numeric or is_yes_or_no(c) for c in columns):
        return False
    is_opposite = not said and (table.join or all(key != own[key][0] for key in own))
    return bool(said & _OF_OUTPUT or is_opposite) or all(c.is_probability for c in columns)


def _outputs(table: Table, roles: Roles, truths: Sequence[Column]) -> tuple[list[Column], bool]:
    """Return the columns that a model may have written, and whether they were named as such."""
    given = [table.find(name, "score") for name in roles.scores or ()]
    given += [table.find(name, "prediction") for name in roles.predictions or ()]
    taken = {*_taken(roles), *table.truth_columns, *(column.name for column in truths)}
    return given or [c for c in table.columns.values() if c.name not in taken], bool(given)


def _of_columns(
    table: Table, roles: Roles, truths: list[Column], *, is_given: bool
) -> Layout | None:
    outputs, are_named = _outputs(table, roles, truths if is_given else [])
    names = {column.name: naming.spellings(column.name) for column in truths}
    paired = {
        template: own
        for template, own in naming.by_template(names, outputs).items()
        if len(own) > 1 and (are_named or _is_of_outputs(template, own, table))
    }
    best = max(paired.values(), key=len, default={})
    refuse_too_many(len(best))
    if not is_given:
        rest = [c for c in outputs if c not in {column for _, column in best.values()}]
        is_other = any(is_output(c) and _is_bare(c, known.ROLE) for c in rest)
        kept = [column for column in truths if column.name in best]
        if not best or (is_other and not are_named) or is_one_hot(kept):
            return None
        _check_numbering(table, kept, paired, outputs)
        truths = kept
    bare = [names[column.name][-1] for column in truths]
    labels = bare if len({*bare}) == len(bare) else [column.name for column in truths]
    if whole := {t: own for t, own in paired.items() if all(c.name in own for c in truths)}:
        labels = [next(iter(whole.values()))[column.name][0] for column in truths]
        found = [(t, [own[c.name][1] for c in truths]) for t, own in whole.items()]
    elif is_given:
        found = _in_order(table, labels, outputs if are_named else [], truths)
    else:
        return None
    return Layout(labels, truths, *_as_models(found, roles))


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


def _in_order(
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
    for own in naming.by_template(worded, given).values():
        for label, (_, column) in own.items():
            if len(own) > 1 and (meant := labels[given.index(column) % size]) != label:
                raise InputError(
                    f"{quote(column.name)} is named after {quote(label)}, but stands in the place "
                    f"of {quote(meant)}. Give the columns in the order of the labels.",
                    option="score",
                )
    return [(naming.common_template(columns), columns) for columns in models]


def _as_models(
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
        kind, name = answers if is_answer else scores, naming.model_name(template)
        name = name or ("prediction" if is_answer else "score")
        whole = " ".join([*template[0], *template[1]])
        kind[next(n for n in (name, whole, f"{name} {len(kind) + 1}") if n and n not in kind)] = (
            columns
        )
    return scores, answers


def _of_tags(table: Table, roles: Roles, truth: TagSets) -> Layout:
    outputs, are_named = _outputs(table, roles, [truth.column])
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
        for template, own in naming.by_template({tag: [tag] for tag in tags}, numbers).items()
        if len(own) > 1 and (are_named or _is_of_outputs(template, own, table))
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
        found = _in_order(table, tags, columns, []) if columns or not sets else []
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
        paired = naming.by_template({tag: [tag] for tag in tags}, numbers)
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
    scores, answers = _as_models(found, roles)
    keys = {*map(class_key, tags)}
    unscored = [tag for key, tag in truth.tags.items() if key not in keys]
    return Layout(tags, [truth.column], scores, answers | predicted, truth, unscored)


def _holds_tags(table: Table, column: Column, truth: TagSets) -> bool:
    is_alone = table.join is not None or len(table.names) == 2
    is_meant = is_output(column) or says(column.name, known.MODEL) or is_alone
    if column.is_fractional or column.is_identifier or not is_meant or "[" in column.name:
        return False
    some = Column(column.name, column.cells.slice(0, 200), None)
    said = TagSets(some, truth.roles, truth.separator).tags
    return 2 * len(said.keys() & truth.tags.keys()) >= len(said) and column.variety > 0


def _ask_for_order(truth: TagSets, tags: Sequence[str], columns: Sequence[Column]) -> InputError:
    """Build the question of a vector's order. Each label's own scores fit its cases best."""
    from scipy.optimize import linear_sum_assignment  # noqa: PLC0415 - slow to import

    answers, size = [], len(tags)
    if not len(columns) % size:
        has = np.array([marks[:5000] == YES for marks in truth.marks(tags)], float)
        scores = np.nan_to_num(
            [each.numbers.values[:5000] for each in columns[:size]], posinf=0, neginf=0
        )
        with np.errstate(all="ignore"):
            fit = np.nan_to_num(np.corrcoef(scores, has)[:size, size:])
        fitting = tuple(tags[at] for at in linear_sum_assignment(fit, maximize=True)[1])
        orders = dict.fromkeys([fitting, tuple(sorted(tags))])
        answers = [Answer(f"The order is {quote_all(each, 8)}", classes=each) for each in orders]
    return InputError(
        f"The scores from {quote(columns[0].name)} on do not say which label each is for. List the "
        "labels in their order.",
        option="classes",
        answers=answers,
    )
