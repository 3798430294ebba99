"""What Decide opens with."""

from typing import NamedTuple

from cutline.analysis.model_result import BinaryResult
from cutline.analysis.results import Results
from cutline.metrics.errors import quote, quote_all

from .advice import Advice


class Opening(NamedTuple):
    """One sentence, what follows from it, what that assumes, and what it is worth."""

    answer: str
    outcome: str
    assumed: str = ""
    worth: str = ""


def opening_of(results: Results) -> Opening:
    result, choices = results.chosen, results.choices
    assert isinstance(result, BinaryResult)
    if choices.why_none:
        able = [each.name for each in results.binary if not each.breaks_limits]
        others = (
            f"{quote_all(able, 5)} can meet the limits." if able and result.breaks_limits else ""
        )
        answer = f"There is no recommendation yet for {quote(result.name)}."
        return Opening(answer, f"{choices.why_none} {others}")
    if choices.is_open:
        return Opening(
            "What matters here?",
            "Give your costs or a limit, and Cutline finds the threshold that suits you. If you "
            "have no figures yet, start from an example.",
        )
    advice = Advice(result)
    return Opening(
        advice.action(),
        f"{advice.outcome()} {advice.against_today()}",
        " ".join(advice.assumptions()),
        " ".join([advice.breach(), *advice.savings()[:1]]).strip(),
    )
