"""How often each kind of sentence that asserts a finding is said of pure noise.

Prints the false-alarm table of docs/methods.md. Sentences are found by their own words, so that
the wording is measured along with the test. Arguments name some of the TRIALS.
"""

import sys
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from scipy.special import softmax

from benchmarks.coverage import (
    PREVALENCE,
    THRESHOLD,
    Setting,
    draw,
    print_table,
    probability,
)
from cutline.analysis import notes
from cutline.analysis.dataset import Dataset, Provenance
from cutline.analysis.load import load
from cutline.analysis.spec import Spec
from cutline.metrics import (
    CATALOGUE,
    Calibration,
    Costs,
    Model,
    compare,
    evaluate,
    evaluate_classes,
    segments,
)
from cutline.metrics.catalogue import COST, F1
from cutline.metrics.comparison.binary import compare_rules
from cutline.metrics.confirming.confirmation import confirm
from cutline.metrics.confirming.performance import Performance, share_has_moved
from cutline.metrics.confirming.periods import follow
from cutline.metrics.core.arrays import Floats
from cutline.metrics.core.dates import Calendar
from cutline.metrics.decision.assessment import Assessment
from cutline.metrics.decision.decision import decide
from cutline.metrics.segmentation.gaps import breakdowns
from cutline.present.text import calibration as calibration_text
from cutline.present.text import segments as segment_text
from cutline.present.text.comparison import verdict_on
from cutline.present.text.confirming import reversal
from cutline.readers.formats.parquet import from_arrow

SAMPLES = 2000
SETTINGS = (
    Setting("20 positives", 20),
    Setting("50, AUC 0.95", 50, gap=2.33),
    Setting("500", 500),
    Setting("100, weights", 100, weighted=True),
)
Rng = np.random.Generator
Said = Iterator[tuple[str, bool]]


def weights_for(rng: Rng, rows: int, setting: Setting) -> Floats | None:
    return rng.lognormal(0, 0.7, rows) if setting.weighted else None


def of_equal_models(rng: Rng, rows: int, setting: Setting) -> Said:
    models = draw(rng, rows, setting, setting.gap)
    found = compare(*models, thresholds=THRESHOLD)
    for each in found:
        yield f"One model is better: {CATALOGUE[each.metric].name}", each.is_clear
    yield "The curves cross", "curves cross" in " ".join(verdict_on(models, found))
    today = models[1].ranking.flags(THRESHOLD)
    own, other = models[0], models[0].with_predictions(lambda _: today)
    saving = Assessment.at(own, THRESHOLD).saving(Assessment.at(other))
    is_said = (saving.low or 0) > 0 or (saving.high or 0) < 0
    yield "It saves, or costs more, against today's rule", is_said
    calibration = Calibration(models[0])
    yield "The scores are off as probabilities", calibration.is_off
    helps = not calibration_text.recalibrating(calibration).startswith("Not")
    yield "Recalibrating helps", helps


def of_guesses(rng: Rng, rows: int, setting: Setting) -> Said:
    truth, weights = rng.random(rows) < PREVALENCE, weights_for(rng, rows, setting)
    said = notes.on_ranking(evaluate(truth, rng.random(rows), weights=weights))
    yield "It ranks worse than chance, or backwards", bool(said)


def of_like_segments(rng: Rng, rows: int, setting: Setting) -> Said:
    """The model ranks alike in each. Only where base rates are equal too are there no gaps."""
    kinds = {
        "4 segments": np.full(4, PREVALENCE),
        "40 segments": np.full(40, PREVALENCE),
        "base rates of 4% to 19%": np.array([0.04, 0.07, 0.1, 0.19]),
    }
    for name, shares in kinds.items():
        region = rng.integers(len(shares), size=rows)
        truth = rng.random(rows) < shares[region]
        evidence = setting.gap * truth + rng.normal(size=rows)
        scores = probability(evidence, setting.gap, shares[region])
        model = evaluate(truth, scores, weights=weights_for(rng, rows, setting))
        found = segments(model, {"region": region})
        yield f"A segment is weak: {name}", any(segment.weak for segment in found)
        if np.ptp(shares) == 0:
            largest = max(found, key=lambda s: s.rows)
            [breakdown] = breakdowns([(found, largest)], Assessment.at(model, THRESHOLD))
            yield f"There is a gap: {name}", bool(segment_text.clear_gaps(breakdown))


def of_many_classes(rng: Rng, rows: int, setting: Setting) -> Said:
    truth = rng.choice(5, rows, p=[0.4, 0.25, 0.15, 0.1, 0.1])
    shared, *own = rng.normal(size=(3, rows, 5)) / np.sqrt(2)
    weights = weights_for(rng, rows, setting)
    logits = [setting.gap * np.eye(5)[truth] + shared + noise for noise in own]
    models = (evaluate_classes(truth, softmax(each, axis=1), weights=weights) for each in logits)
    accuracy, macro, *by_class = compare(*models)
    yield "Of five classes, one model is better: accuracy", accuracy.is_clear
    yield "The same: macro F1", macro.is_clear
    yield "The same: on some class", any(each.is_clear for each in by_class)


def of_like_cases(rng: Rng, rows: int, setting: Setting) -> Said:
    """A threshold is tuned, and then tried on a year of three times as many."""

    def sample(size: int) -> Model:
        return draw(rng, size, setting, setting.gap)[0]

    tuning, year = sample(rows), sample(3 * rows)
    threshold = decide(tuning).threshold
    before, after = (
        Performance.of(Assessment.at(tuning, threshold)),
        Performance.of(Assessment.at(year, threshold)),
    )
    found = confirm(before, after)
    yield "The threshold did not hold", found.held is False
    days = np.datetime64("2025-01-01") + rng.integers(365, size=3 * rows)
    timeline = follow(Assessment.at(year, threshold), Calendar.of(days, "month"), ("saved", before))
    yield "Some month changed", bool(timeline.changed)
    yield "A cause is named", bool(found.causes or (timeline.changed and timeline.causes))
    shares = [each.estimate("share_flagged").value or 0 for each in (before, after)]
    sizes = [each.sizes["share_flagged"] for each in (before, after)]
    yield "The share flagged has moved", share_has_moved(shares[0], shares[1], sizes[0], sizes[1])


def of_equal_models_later(rng: Rng, rows: int, setting: Setting) -> Said:
    first, second = (model.ranking for model in draw(rng, 2 * rows, setting, setting.gap))
    columns = {"label": first.truth.astype(int), "a": first.scores, "b": second.scores}
    columns |= {"part": np.arange(2 * rows) % 2}
    if (weights := weights_for(rng, 2 * rows, setting)) is not None:
        columns["weight"] = weights
    spec = Spec(label="label", scores=("a", "b"), tune_on=("part", "0"), optimize="cost")
    spec = spec.replace(cost_fp=1.0, cost_fn=4.0, weight="weight" if setting.weighted else None)
    results = load(spec, Dataset(Provenance("noise"), from_arrow(pa.table(columns))))
    said = reversal(list(results.confirming.values()), results.words)
    yield "The models changed places", bool(said)


def of_models_at_a_goal(rng: Rng, rows: int, setting: Setting) -> Said:
    models = draw(rng, rows, setting, setting.gap)
    top = [Assessment.at(each, each.threshold_for_top(each.ranking.total / 10)) for each in models]
    yield "Use this model: at equal workload", compare_rules(top)[1].is_clear
    priced = [each.with_costs(Costs(fp=1, fn=5)) for each in models]
    for aim in (COST, F1):
        best = [decide(each, aim).assessment for each in priced]
        yield (
            f"Use this model: for the goal, {aim.in_sentence}",
            compare_rules(best, aim)[-1].is_clear,
        )


TRIALS = {
    "goals": of_models_at_a_goal,
    "models": of_equal_models,
    "guesses": of_guesses,
    "segments": of_like_segments,
    "classes": of_many_classes,
    "later": of_like_cases,
    "places": of_equal_models_later,
}


def false_alarms(setting: Setting) -> dict[str, str]:
    rows, alarms = round(setting.positives / PREVALENCE), defaultdict(list)
    for trial in sys.argv[1:] or TRIALS:
        rng = np.random.default_rng(1)
        for _ in range(SAMPLES):
            for name, is_said in TRIALS[trial](rng, rows, setting):
                alarms[name].append(is_said)
    return {name: f"{np.mean(raised):.1%}" for name, raised in alarms.items()}


if __name__ == "__main__":
    print_table("said of noise", false_alarms, SETTINGS)
