"""An upload that has an analysis's scores and no outcomes, and so is decided on."""

from contextlib import suppress

from cutline.analysis.saved import SavedAnalysis
from cutline.analysis.spec import Spec
from cutline.metrics.core.labels import class_keys
from cutline.metrics.core.score import Score
from cutline.metrics.errors import InputError
from cutline.production.deciding import has_columns_of
from cutline.production.labels import rules_of
from cutline.readers import Table
from cutline.readers.roles.evidence import is_output
from cutline.readers.roles.readings import name_evidence


def models_to_decide_with(saved: SavedAnalysis, table: Table, chosen: Spec) -> dict[str, Spec]:
    """Return the Spec of each model whose columns are here, or none if the rows have outcomes.

    `chosen` has any other columns that the visitor has named.
    """
    spec, found = saved.spec.replace(scores=chosen.scores, predictions=chosen.predictions), {}
    for model in filter(None, [spec.model, *saved.models]):
        with suppress(InputError):
            own = spec.replace(model=model)
            rules = [rule for rule, _ in rules_of(saved, own).values()]
            has_all = all(has_columns_of(rule, table) for rule in rules)
            if has_all and not _has_truth(table, chosen, rules[0].score):
                found[rules[0].model] = own
    return found


def _has_truth(table: Table, chosen: Spec, score: Score) -> bool:
    if chosen.labels:
        return any(column.variety for column in map(table.get, chosen.labels) if column)
    if (truth := table.get(chosen.label or "")) is not None:
        return truth.variety > 0
    # The outcomes may be there under another name.
    named = (c for c in table.columns.values() if name_evidence(c.name) and not is_output(c))
    return any(c.holds_classes and {*c.classes.keys} == {*class_keys(score.classes)} for c in named)
