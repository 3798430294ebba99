"""A trade's words, and costs that are only examples."""

from typing import Any

from .spec import ACTION_COSTS, OUTCOME_COSTS, Spec


def _preset(case: str, positive: str, action: str, **costs: float) -> dict[str, Any]:
    words = Spec(case_word=case, positive_word=positive, action_word=action, currency="$")
    names = (*OUTCOME_COSTS, *ACTION_COSTS, "case_word", "positive_word", "action_word", "currency")
    return {name: getattr(words.replace(**costs), name) for name in names}


PRESETS = {
    "churn": _preset("customer", "churner", "call", cost_fp=15.0, cost_fn=200.0),
    "fraud": _preset("payment", "fraud", "review", cost_tp=5.0, cost_fp=5.0, cost_fn=120.0),
    "screening": _preset("patient", "sick patient", "refer", cost_fp=150.0, cost_fn=4000.0),
}
# The dashboard's examples. A call costs money whoever takes it, and keeps only some who would go.
EXAMPLES = PRESETS | {
    "churn": _preset("customer", "churner", "call", action_cost=15.0, loss=800.0, success_rate=0.25)
}
