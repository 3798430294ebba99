"""A trade's words, and costs that are only examples."""

from typing import Any

from ..core.options import Group
from .spec import Spec


def _preset(case: str, positive: str, action: str, **costs: float) -> dict[str, Any]:
    words = Spec(case_word=case, positive_word=positive, action_word=action, currency="$")
    return words.but(**costs).values(Group.COSTS, Group.WORDS)


PRESETS = {
    "churn": _preset("customer", "churner", "call", cost_fp=15.0, cost_fn=200.0),
    "fraud": _preset("payment", "fraud", "review", cost_tp=5.0, cost_fp=5.0, cost_fn=120.0),
    "screening": _preset("patient", "sick patient", "refer", cost_fp=150.0, cost_fn=4000.0),
}
