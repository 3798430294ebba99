"""A Spec's options as the values that the arithmetic takes."""

from dataclasses import dataclass

from cutline.metrics.catalogue import CATALOGUE, COST, named, objectives_among
from cutline.metrics.confusion import OUTCOMES
from cutline.metrics.core.gain import ExpectedGain, Platt
from cutline.metrics.core.score import Pairs
from cutline.metrics.costs import ActionCosts, Costs, expected_gain
from cutline.metrics.curves import CurveOptions
from cutline.metrics.decision.goal import Goal
from cutline.metrics.errors import InputError, quote, quote_all
from cutline.metrics.metric import Area, Metric
from cutline.metrics.parametric import f_beta, partial_auc
from cutline.metrics.planning import USUAL_WIDTH, check_width
from cutline.readers.roles.filters import filter_on
from cutline.readers.table import Table

from .spec import ACTION_COSTS, OUTCOME_COSTS, RANKINGS, Spec
from .words import PERIODS, Words

TILES = ("precision", "recall", "specificity", "f1", "accuracy")
PARAMETER_OF = {
    "f_beta": "beta",
    "partial_auc": "partial_auc",
    "partial_auc_standardized": "partial_auc",
}


@dataclass(frozen=True)
class Parameters:
    """A Spec that has been checked against a table. The results read this, and not its text.

    `metrics` are those that are reported for two classes, of which the live view shows the
    `tiles`. `filters` pick the cases, under the table's own names.
    """

    goal: Goal
    has_goal: bool
    costs: Costs | ActionCosts | None
    words: Words
    metrics: tuple[Metric, ...]
    filters: Pairs
    by_value: bool
    tiles: tuple[Metric, ...]
    curves: CurveOptions
    interval_width: float

    @classmethod
    def of(cls, spec: Spec, table: Table) -> "Parameters":
        filters = tuple(filter_on(table, *each) for each in spec.case_filters)
        for name, known in (("rank_by", RANKINGS), ("per", (None, *PERIODS))):
            if (given := getattr(spec, name)) not in known:
                choices = quote_all(filter(None, known))
                raise InputError(f"{quote(given)} is not one of {choices}.", option=name)
        costs, by_value = costs_of(spec), spec.rank_by == "value"
        if by_value and costs is None:
            message = "Ranking by value needs costs, such as a column of losses. Give them."
            raise InputError(message, option="rank_by")
        goal, words = goal_of(spec), _words(spec)
        width = check_width(USUAL_WIDTH if spec.interval_width is None else spec.interval_width)
        shown = _tiles(spec), _curves(spec), width
        return cls(goal, has_goal(spec), costs, words, metrics_of(spec), filters, by_value, *shown)

    @property
    def own_metrics(self) -> tuple[Metric, ...]:
        """The metrics that are there because their parameters were given."""
        return tuple(metric for metric in self.metrics if metric.key not in CATALOGUE)

    @property
    def partial_areas(self) -> tuple[Area, ...]:
        return tuple(metric for metric in self.own_metrics if isinstance(metric, Area))


def metrics_of(spec: Spec) -> tuple[Metric, ...]:
    """Return the metrics that are reported for two classes, and can be aimed for."""
    listed: list[Metric] = []
    for key, metric in CATALOGUE.items():
        listed.append(metric)
        if key == "f1" and spec.beta is not None:
            listed.append(f_beta(spec.beta))
        if key == "roc_auc" and (least := spec.partial_auc) is not None:
            listed += [partial_auc(least), partial_auc(least, standardized=True)]
    return tuple(listed)


def _tiles(spec: Spec) -> tuple[Metric, ...]:
    usual = [*TILES, *([] if spec.partial_auc is None else ["partial_auc_standardized"])]
    usual = usual if spec.beta is None else ["f_beta" if key == "f1" else key for key in usual]
    known = {metric.key: metric for metric in metrics_of(spec) if metric is not COST}
    for key in spec.tiles:
        _check_parameter(spec, key, "tile")
        if key not in known:
            message = f"There is no tile {quote(key)}. Choose from {quote_all(known)}."
            raise InputError(message, option="tile")
    return tuple(known[key] for key in dict.fromkeys(spec.tiles or usual))


def _check_parameter(spec: Spec, key: str, option: str) -> None:
    if (name := PARAMETER_OF.get(key)) and getattr(spec, name) is None:
        what = "a beta, such as 2" if name == "beta" else "its least specificity, such as 0.9"
        raise InputError(f"{quote(key)} needs {what}. Give one.", option=option)


def _curves(spec: Spec) -> CurveOptions:
    zoom = {axis: (low, high) for axis, low, high in spec.zoom}
    return CurveOptions(
        band=spec.band,
        zoom=zoom,
        log_fpr=spec.log_fpr,
        clinical_axes=spec.clinical_axes,
        partial_auc=spec.partial_auc,
    )


def costs_of(spec: Spec) -> Costs | ActionCosts | None:
    """Return the costs, of which any text names a column."""
    by_outcome, by_action = (
        any(getattr(spec, name) is not None for name in kind)
        for kind in (OUTCOME_COSTS, ACTION_COSTS)
    )
    if by_outcome and by_action:
        raise InputError(
            "Give the costs either by outcome, or as an action's cost, a loss and a success rate. "
            "Leave one kind out.",
            option="action_cost",
        )
    if by_action:
        rate = 1.0 if spec.success_rate is None else spec.success_rate
        return ActionCosts(spec.action_cost or 0.0, spec.loss or 0.0, rate)
    prices = {str(cell): getattr(spec, f"cost_{cell}") or 0.0 for cell in OUTCOMES}
    return Costs(**prices) if by_outcome else None


def prices_of(spec: Spec) -> tuple[Costs | ActionCosts | None, float]:
    """Return all that a total cost rests on."""
    return costs_of(spec), spec.cost_review or 0


def implied_aim(spec: Spec) -> str | None:
    """Return what the costs or the limits call for, where no aim is named."""
    if costs_of(spec) is not None:
        return "cost"
    if spec.max_flagged is not None or spec.min_precision or spec.min_specificity:
        return "recall"
    return "precision" if spec.min_recall else None


def has_goal(spec: Spec) -> bool:
    """Return whether anything says what matters, so that a threshold can be recommended."""
    return bool(spec.optimize or spec.aim not in (None, "cost") or implied_aim(spec))


def goal_of(spec: Spec) -> Goal:
    """Return what a search is for, which is the best F1 where nothing says what matters."""
    aim = spec.optimize or (None if spec.aim == "cost" else spec.aim) or implied_aim(spec) or "f1"
    floors = spec.min_recall, spec.min_precision
    guarantee = spec.guarantee if any(floors) or spec.min_specificity else None
    _check_parameter(spec, aim, "beta")
    reviews = aim == "cost" and spec.cost_review is not None
    return Goal(
        named(aim, objectives_among(metrics_of(spec)), "objective"),
        spec.max_flagged,
        *floors,
        guarantee,
        cost_review=spec.cost_review if reviews else None,
        max_reviewed=spec.max_reviewed if reviews else None,
        min_specificity=spec.min_specificity,
    )


def _words(spec: Spec) -> Words:
    # With two cuts, reviewing is what happens between them.
    is_taken = spec.cost_review is not None and spec.action_word.lower() in ("review", "check")
    action = "flag" if is_taken else spec.action_word
    return Words(spec.case_word, spec.positive_word, action, spec.currency, spec.per or "")


def gain_of(spec: Spec, model: str) -> ExpectedGain | None:
    """Return what a model's cuts are of, in a Spec that ranks by value and has been resolved."""
    fitted, costs = {name: line for name, *line in spec.recalibrations}, costs_of(spec)
    if spec.rank_by != "value" or costs is None or model not in fitted:
        return None
    return expected_gain(costs, Platt(*fitted[model]))
