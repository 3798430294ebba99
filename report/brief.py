"""The decision as a manager asks about it. The one-pager and the slide only lay this out.

What do we get? What do we do? What changes? What if we are wrong?
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from importlib.metadata import version
from unicodedata import east_asian_width

from cutline.analysis.model_result import BinaryResult
from cutline.analysis.results import Results
from cutline.metrics.costs import ActionCosts
from cutline.metrics.decision.assessment import Assessment
from cutline.metrics.decision.break_even import BreakEven
from cutline.metrics.decision.wording import capitalised
from cutline.metrics.errors import InputError, printable, quote, quote_all
from cutline.metrics.formatting import format_cases, format_confidence
from cutline.metrics.rounding import round_counts
from cutline.present.text.advice import ALARMS, Advice, more_or_fewer
from cutline.present.text.options import options_table
from cutline.present.text.tables import TextTable

from . import risks

_LIKELY = "“Likely” is a range that holds the true figure 19 times in 20."
_WHO_CAN_LEAVE = re.compile(r"(?i)customer|client|subscriber|member|user|employee|student|donor")


@dataclass(frozen=True)
class Change:
    """A count under the reference and under the plan. More `is_good`, is bad, or is neither."""

    name: str
    before: float
    after: float
    is_good: bool | None = None

    @property
    def size(self) -> float:
        return self.after - self.before

    @property
    def ends(self) -> str:
        return f"{format_cases(self.before)} → {format_cases(self.after)}"

    @property
    def signed(self) -> str:
        return (
            f"{'+' if self.size > 0 else '−'}{format_cases(abs(self.size))}" if self.size else "0"
        )

    @property
    def colour(self) -> str:
        if self.is_good is None:
            return "#8a94a0"
        return "#0072b2" if self.is_good == (self.size > 0) else "#d55e00"


@dataclass(frozen=True)
class Brief:
    """The texts of a one-pager, in its order. There is a `table` where options were pinned."""

    title: str
    about: str
    headline: str
    action: str
    small_print: str
    changes_title: str
    changes: list[Change]
    outcome: str
    table: TextTable | None
    risks: list[str]
    caveat: str
    assumptions: str
    notes: str
    footer: str

    @property
    def length(self) -> int:
        """The room that it roughly takes, in letters of the usual size."""
        large = 3 * width_of(self.headline) + width_of(self.title + self.action) // 2
        texts = (self.title, self.about, self.action, self.small_print, self.outcome, self.caveat)
        rows = self.table.rows if self.table else ()
        table = sum(150 + 3 * width_of(row[0].text + row[0].aside) for row in rows)
        return (
            large + width_of("".join([*texts, *self.risks, self.assumptions, self.notes])) + table
        )


def width_of(text: str) -> int:
    """Return a text's width in usual letters. Capitals are wider, and Chinese twice as wide."""
    wide = sum(1 if east_asian_width(c) in "WF" else 0.4 * c.isupper() for c in text)
    return len(text) + round(wide)


def brief_of(results: Results) -> Brief:
    if not isinstance(result := results.chosen, BinaryResult):
        raise InputError(
            "The one-pager and the slide are about one label, or one class against the rest. "
            f"Choose one of {quote_all(results.parts, 12)}.",
            option="positive",
        )
    advice, choices = Advice(result, plain=True), results.choices
    headline, what_if = _headline(advice), (note.message for note in results.what_if_notes)
    is_one_of_several = len([each for each in choices.for_the_meeting if each.mark != "T"]) > 1
    limits = [*advice.prices(), advice.breach(of_today=True)]
    limits += (note.message for note in results.capacity_notes)
    stamp = f"{date.today().isoformat()} · Cutline {version('cutline')}"
    return Brief(
        title=title_of(results),
        about=about(results),
        headline=headline,
        action=_action(advice),
        small_print=_small_print(results, advice),
        changes_title=f"What changes against {advice.reference[0]}",
        changes=list(_changes(advice)),
        outcome=_outcome(advice),
        table=options_table(choices, "proposed", plain=True) if is_one_of_several else None,
        risks=[*risks.break_even(advice), *risks.better_plans(results, advice)],
        caveat=one_line(advice.breach(), risks.caveat(results, advice)),
        assumptions=one_line(*advice.assumptions(), *limits, *what_if),
        notes=one_line(results.spec.notes),
        footer=one_line(_LIKELY if "likely" in headline else "", stamp),
    )


def _headline(advice: Advice) -> str:
    own, (name, reference), per = advice.assessment, advice.reference, advice.words.per
    if advice.model.defined_at is not None:
        return advice.outcome()
    if advice.model.cost_model is not None:
        saving = own.saving(reference)
        return f"This plan {advice.against(name, saving)}.{advice.whole_period(saving)}"
    now, then = round_counts(own.counts), round_counts(reference.counts)
    if own.today is None:
        reached = f"{format_cases(now.tp)} of the {advice.positives.counted(now.positives)}"
        return f"This plan reaches {reached}{per}, with {ALARMS.counted(now.fp)}."
    gained, raised = now.tp - then.tp, now.fp - then.fp
    return (
        f"Against today's rule, this plan reaches {more_or_fewer(gained, advice.positives)}{per}, "
        f"with {more_or_fewer(raised, ALARMS)}."
    )


def _action(advice: Advice) -> str:
    own, words, model = advice.assessment, advice.words, advice.model
    counts = round_counts(own.before_reviews)
    total = f"{words.cases.counted(counts.total)}{words.per}"
    found = round_counts(own.counts).flagged - counts.flagged
    then = f", and {words.action} the {advice.positives.counted(found)} among them" if found else ""
    reviews = f" Have a person review the next {format_cases(own.reviews)}{then}."
    reviews = reviews if own.reviews else ""
    if not counts.flagged:
        return (
            f"{words.verb} none of the {total} outright.{reviews}"
            if reviews
            else f"{words.verb} none of the {total}."
        )
    which = (
        "those where we expect to gain most"
        if model.ranking.is_gain
        else f"those likeliest to be {advice.positives.many}"
    )
    which = which if model.has_scores else "those that the model picks"
    return f"{words.verb} {format_cases(counts.flagged)} of the {total}: {which}.{reviews}"


def _small_print(results: Results, advice: Advice) -> str:
    own, cases = advice.assessment, advice.words.cases
    if not advice.model.has_scores or not (own.before_reviews.flagged or own.reviews):
        return ""

    def picks(rule: Assessment) -> str:
        source = f" from {risks.in_words(rule.model.name)}" if results.names[1:] else ""
        which = advice.reaching(rule.threshold, rule.model)
        return f"every {cases.one} {which if rule.model.has_scores else 'picked'}{source}"

    cuts = [f"Picked: {picks(own)}."] if own.before_reviews.flagged else []
    if (lower := own.rule.review_from) is not None:
        cuts.append(f"Reviewed: the others {advice.reaching(lower)}.")
    if advice.model.ranking.is_gain:
        cuts.append(
            "That is its chance (the score, recalibrated), times what acting would save on "
            "average, less the cost of acting."
        )
    today = results.choices.today
    if today and today.column is None and today.assessment.counts.flagged:
        cuts.append(f"Today: {picks(today.assessment)}.")
    return " ".join(cuts)


def _changes(advice: Advice) -> Iterator[Change]:
    own, (_, reference), words = advice.assessment, advice.reference, advice.words
    if advice.model.defined_at is not None:
        return
    then, now = round_counts(reference.counts), round_counts(own.counts)
    yield Change(f"{capitalised(words.cases.many)} to {words.action}", then.flagged, now.flagged)
    if own.reviews:
        yield Change("Reviews", 0, round(own.reviews))
    yield Change(f"{capitalised(advice.positives.many)} reached", then.tp, now.tp, is_good=True)
    if (rate := _success_rate(advice)) < 1:
        kept = round(rate * then.tp), round(rate * now.tp)
        yield Change(capitalised(_kept(advice)), *kept, is_good=True)
    yield Change("False alarms", then.fp, now.fp, is_good=False)


def _success_rate(advice: Advice) -> float:
    costs = advice.result.parameters.costs
    return costs.success_rate if isinstance(costs, ActionCosts) else 1.0


def _kept(advice: Advice) -> str:
    cases = advice.words.cases
    return f"{cases.many} kept" if _WHO_CAN_LEAVE.search(cases.one) else "losses prevented"


def _outcome(advice: Advice) -> str:
    """Say what the counts come to, once the success rate and the amounts are counted."""
    own, costs, words = advice.assessment, advice.result.parameters.costs, advice.words
    if not isinstance(costs, ActionCosts) or advice.model.defined_at is not None:
        return ""
    data, rate, said = advice.result.rows.predictions, costs.success_rate, []
    if rate < 1 and (kept := round(rate * round_counts(own.counts).tp)):
        said.append(
            f"Acting works {format_confidence(rate)} of the time, which makes about "
            f"{format_cases(kept)} {_kept(advice)}{words.per}."
        )

    rules, nobody = [own, *filter(None, [own.today])], own.alternatives["nobody"]

    def totals(price: float | str, among: bool | None, factor: float = 1) -> list[float]:
        needed = data.truth if among else True
        amounts = data.numbers(price, "loss", needed) if isinstance(price, str) else price
        return [factor * BreakEven(rule, nobody).more(among, amounts) for rule in rules]

    def shown(*sums: float) -> str:
        now, *then = (words.money(float(f"{each:.2g}")) for each in sums)
        return f"{now} (today {then[0]})" if then else now

    avoided = totals(costs.loss, True, rate)
    reviews = f" The reviews cost {shown(own.reviews * own.review_cost)}." if own.reviews else ""
    if any(avoided) or own.counts.flagged:
        said.append(
            f"The losses avoided come to {shown(*avoided)}, and acting costs "
            f"{shown(*totals(costs.action_cost, None))}.{reviews}"
        )
    if own.today and own.counts.tp < own.today.counts.tp and avoided[0] > avoided[1]:
        said.append("So the plan prevents fewer losses, but larger ones.")
    return " ".join(said)


def title_of(results: Results) -> str:
    return one_line(results.spec.title) or quote(results.provenance.name, 100)[1:-1]


def about(results: Results) -> str:
    only = " and ".join(f"{risks.in_words(name)} is {value}" for name, value in results.spec.only)
    cases = results.words.cases.counted(results.cases)
    return one_line(f"Based on {cases} whose outcome is known{only and f', where {only}'}.")


def one_line(*texts: str) -> str:
    """Join texts on one line, without what XML cannot carry."""
    return " ".join(printable(" ".join(texts)).split())
