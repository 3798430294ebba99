"""The decision as a manager takes it away. The one-pager and the slide only lay this out."""

from dataclasses import dataclass
from datetime import date
from importlib.metadata import version
from unicodedata import east_asian_width

from cutline.readers.roles import filters

from ..analysis.model_result import BinaryResult
from ..analysis.results import Results
from ..confusion import OUTCOMES, Cell, Confusion
from ..core.whole_cases import typical, whole
from ..errors import InputError, quote, quote_all
from ..text import confirming as confirming_text
from ..text import segments as segment_text
from ..text.advice import LIKELY
from ..text.number_formats import format_cases
from ..text.options import name_of
from ..text.tables import TextTable
from ..text.terms import Noun

_FEW_POSITIVES = 50
_LONGEST_CAVEAT = 320


@dataclass(frozen=True)
class Picture:
    """`few` are typical cases, and `keys` say how many have each outcome."""

    caption: str
    few: Confusion[float]
    keys: dict[Cell, str]


@dataclass(frozen=True)
class Brief:
    """`counts` are each option's, by its name."""

    title: str
    about: str
    decision: str
    outcome: str
    assumptions: list[str]
    worth: str
    table: TextTable
    counts: dict[str, Confusion[float]]
    pictures: list[Picture]
    caveat: str
    notes: str
    glossary: str
    stamp: str

    @property
    def length(self) -> int:
        """Roughly the room that it takes, in letters of the usual size."""
        large = 3 * width_of(self.decision) + width_of(self.title + self.outcome) // 2
        texts = (self.title, self.about, self.outcome, self.worth, self.caveat, self.notes)
        rows = sum(150 + 3 * width_of(row[0].text + row[0].aside) for row in self.table.rows)
        return large + width_of("".join([*texts, *self.assumptions])) + rows


def width_of(text: str) -> int:
    """In letters of the usual width. Capitals are wider, and Chinese characters twice as wide."""
    wide = sum(1 if east_asian_width(c) in "WF" else 0.4 * c.isupper() for c in text)
    return len(text) + round(wide)


def brief_of(results: Results) -> Brief:
    if not isinstance(result := results.chosen, BinaryResult):
        raise InputError(
            "The one-pager and the slide are about one class against the rest. Choose one of "
            f"{quote_all(results.predictions.classes, 12)}.",
            option="positive",
        )
    advice, choices, cases = result.advice, results.choices, results.words.cases
    savings, compared = advice.savings()[:1], filter(None, [choices.today, choices.selected])
    table = choices.table("proposed")
    says_likely = "likely" in " ".join([*savings, *(c.aside for r in table.rows for c in r[1:])])
    return Brief(
        title=title_of(results),
        about=about(results),
        decision=advice.action(),
        outcome=_joined(advice.outcome(), advice.against_today()),
        assumptions=list(filter(None, [*advice.assumptions(), advice.what_if()])),
        worth=_joined(*savings),
        table=table,
        counts={
            name_of(each) if each.mark not in ("", "R") else "Proposed": whole(
                each.assessment.counts
            )
            for each in choices.for_the_meeting
        },
        pictures=[
            _picture(
                "Today" if each is choices.today else "Proposed", each.assessment.counts, cases
            )
            for each in compared
            if result.model.defined_at is None
        ],
        caveat=_joined(advice.breach(), _caveat(results, result)),
        notes=_joined(results.spec.notes),
        glossary=_joined(advice.about_scores(), LIKELY * says_likely),
        stamp=f"{date.today().isoformat()} · Cutline {version('cutline')} · "
        f"{quote(results.provenance.name)}, fingerprint {results.loaded.fingerprint}",
    )


def _picture(name: str, counts: Confusion[float], cases: Noun) -> Picture:
    few = typical(counts)
    keys = {
        cell: f"{few[cell] if few[cell] or not counts[cell] else '<1'} {outcome.plain.lower()}"
        for cell, outcome in OUTCOMES.items()
    }
    return Picture(f"{name}: of {few.total:,} typical {cases.many}", few, keys)


def title_of(results: Results) -> str:
    return _joined(results.spec.title) or quote(results.provenance.name, 100)[1:-1]


def about(results: Results) -> str:
    only = f", only those where {filters.in_words(results.spec.only)}" if results.spec.only else ""
    cases = results.words.cases.counted(results.cases)
    return f"The model {quote(results.chosen.name)}, tried on {cases} whose outcome is known{only}."


def _caveat(results: Results, result: BinaryResult) -> str:
    """The one thing that is likeliest to overturn the decision."""
    cases, confirming = results.words.cases, results.confirming[result.name]
    found, timeline = confirming.confirmation, confirming.timeline
    verdicts = {p.kind: p.verdict for p in confirming_text.parts(confirming, results.words)}
    if found and found.held is False:
        return verdicts["confirmation"]
    if found and found.held is None and found.changes:
        return quote(f"{verdicts['confirmation']} {found.reason}", _LONGEST_CAVEAT)[1:-1]
    if timeline and any(period.changes for period in timeline.periods):
        return verdicts["timeline"]
    doubts = [
        *results.unchecked_notes,
        *results.overlap_notes,
        *results.saved_notes,
        *result.ranking_notes,
        *results.loaded.notes,
    ]
    doubts += results.split_notes if result.decision else []
    if warnings := [note.message for note in doubts if note.warning]:
        more = f" The full report has {len(warnings) - 1} more." * (len(warnings) > 1)
        return quote(warnings[0], _LONGEST_CAVEAT)[1:-1] + more
    for breakdown in () if result.weak_segments else result.breakdowns:
        gaps = segment_text.clear_gaps(breakdown)
        if gap := gaps.get("fpr") or gaps.get("fnr"):
            uneven = f"The mistakes fall unevenly by {quote(breakdown.column, 40)}. {gap}"
            return quote(uneven, _LONGEST_CAVEAT)[1:-1]
    if weak := result.weak_segments:
        return (
            f"The model is clearly less reliable where {segment_text.name_of(weak[0])} "
            f"({cases.counted(weak[0].rows)}). Do not lean on it there."
        )
    if (positives := results.positives or 0) < _FEW_POSITIVES:
        seen = format_cases(positives)
        return f"The data has only {seen} of what you are looking for, so every figure is rough."
    if found and found.held and not result.advice.breach():
        return f"It held on other {cases.many}, but only while new ones stay like these."
    return (
        f"These figures are of past {cases.many}, and hold only while new ones are like them. "
        "Confirm them on later ones."
    )


def _joined(*texts: str) -> str:
    """On one line, and without what XML cannot carry."""
    return " ".join("".join(c if c.isprintable() else " " for c in " ".join(texts)).split())
