"""Which option is selected on Decide. It is the one in force, so every page and file follows it."""

from cutline.analysis import resolve
from cutline.analysis.parameters import has_goal
from cutline.analysis.spec import LIMITS
from cutline.metrics.decision.option import Option
from cutline.metrics.errors import InputError

from .session import Session

_OF_THE_GOAL = {"aim", "rank_by", "cost_review", "max_reviewed", *LIMITS}


def start(state: Session) -> bool:
    """Select the recommendation if no threshold has been chosen yet, and return whether it did."""
    spec, chosen = state.spec, state.results.chosen
    is_chosen = spec.threshold is not None or chosen.name in dict(spec.model_thresholds)
    if is_chosen or state.results.choices.best is None:
        return False
    recommend(state)
    return True


def recommend(state: Session) -> None:
    state.selection.specs[state.source] = resolve.at_recommendation(state.results)


def reconsider(state: Session, **changes: object) -> InputError | None:
    """Select the new recommendation, unless only the amounts changed under another option."""
    choices = state.results.choices if state.results.binary else None
    is_own = choices and choices.recommended and choices.selected.rule != choices.recommended.rule
    try:
        error = state.try_spec(resolve.with_goal_changed(state.spec, changes))
    except InputError as refused:
        return refused.with_traceback(None)
    if error is None and has_goal(state.spec) and (not is_own or changes.keys() & _OF_THE_GOAL):
        recommend(state)
    return error


def select(state: Session, option: Option) -> None:
    if option.rule.model != state.results.chosen.name:
        state.change(model=option.rule.model)
    if option.rule.score.has_numbers:
        state.threshold, state.review_from = option.rule.cuts
