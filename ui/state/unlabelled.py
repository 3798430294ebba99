"""An upload that has an analysis's scores and no outcomes, and so is decided on."""

from cutline.metrics.analysis.saved import SavedAnalysis
from cutline.metrics.analysis.saved_rule import saved_rule
from cutline.metrics.core.labels import class_keys
from cutline.metrics.errors import InputError
from cutline.metrics.production.deciding import has_columns_of
from cutline.readers import Table
from cutline.readers.roles.evidence import is_output
from cutline.readers.roles.readings import name_evidence


def is_to_decide_on(saved: SavedAnalysis, table: Table, label: str | None = None) -> bool:
    """`label` is any other column that has been named as the truth."""
    truth = table.get(label or saved.spec.label or "")
    try:
        rule, _ = saved_rule(saved)
    except InputError:
        return False
    # The outcomes may be there under another name.
    named = (c for c in table.columns.values() if name_evidence(c.name) and not is_output(c))
    classes = class_keys(rule.score.classes)
    has_truth = any(c.holds_classes and {*c.classes.keys} == {*classes} for c in named)
    return not (truth.variety if truth else has_truth) and has_columns_of(rule, table)
