"""The search for a threshold, against trying every cut by hand."""

from dataclasses import replace

import numpy as np
import pytest
from made_cases import binormal, count_by_hand, every_cut
from scipy.stats import ks_2samp
from sklearn import metrics as sk

from cutline.metrics import CATALOGUE, Costs, InputError, decide, evaluate
from cutline.metrics.catalogue import OBJECTIVES
from cutline.metrics.decision.gains import gains_table, ks_statistic, net_benefit, threshold_table


def cost_by_hand(truth, flagged, costs, amounts=1):
    price = np.where(
        flagged, np.where(truth, costs.tp, costs.fp), np.where(truth, costs.fn, costs.tn)
    )
    return float(np.sum(price * amounts))


def best_by_hand(truth, scores, amounts, costs, objective, limits):
    best = None
    for cut in every_cut(scores):
        tp, fp, fn, tn = count_by_hand(truth, scores, cut, amounts)
        recall, precision = tp / (tp + fn), tp / (tp + fp) if tp + fp else -1
        root = np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
        merit = {
            "cost": -cost_by_hand(truth, scores >= cut, costs, amounts),
            "f1": 2 * tp / (2 * tp + fp + fn),
            "youden": recall - fp / (fp + tn),
            "mcc": (tp * tn - fp * fn) / root if root else 0,
            "precision": precision,
            "recall": recall,
        }[objective]
        keeps = (
            tp + fp <= limits.get("max_flagged", np.inf)
            and recall >= limits.get("min_recall", 0) - 1e-12
            and precision >= limits.get("min_precision", -1) - 1e-12
        )
        if keeps and (best is None or (round(merit, 9), -tp - fp) > best[0]):
            best = (round(merit, 9), -tp - fp), (tp, fp, fn, tn)
    return best and best[1]


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_the_search_is_exact(objective):
    rng, refused = np.random.default_rng(0), 0
    for _ in range(120):
        rows = rng.integers(4, 30)
        truth = np.append([True, False], rng.random(rows - 2) < 0.4)
        scores = (rng.normal(size=rows) + truth * rng.normal(1)).round(rng.integers(0, 3))
        given = [{}, {"counts": rng.integers(1, 5, rows)}, {"weights": rng.lognormal(size=rows)}]
        amounts = given[rng.integers(3)]
        costs = Costs(*(rng.integers(-3, 9, rows if rng.random() < 0.3 else ()) for _ in range(4)))
        limits = {"max_flagged": rng.integers(0, rows), "min_recall": 0.6, "min_precision": 0.5}
        limits = {name: limit for name, limit in limits.items() if rng.random() < 0.4}
        each = next(iter(amounts.values()), 1)
        expected = best_by_hand(truth, scores, each, costs, objective, limits)
        model = evaluate(truth, scores, **amounts)
        if expected is None:
            refused += 1
            with pytest.raises(InputError, match=r"No threshold gives .* is [\d<]"):
                decide(model, objective, costs=costs, **limits)
            continue
        decision = decide(model, objective, costs=costs, **limits)
        assert tuple(vars(decision.counts).values()) == pytest.approx(expected)
        cost = cost_by_hand(truth, scores >= decision.threshold, costs, each)
        assert decision.model.metric("cost", decision.threshold).value == pytest.approx(cost)
    assert 5 < refused < 60


LADDER = evaluate([1, 0, 1, 1, 0, 0, 0], [0.93, 0.81, 0.72, 0.64, 0.47, 0.26, 0.12])


def test_flagging_nobody_can_be_best():
    decision = decide(LADDER, costs=Costs(tp=5, fp=5, fn=1))
    assert (decision.threshold, decision.counts.flagged) == (1.01, 0)


def test_limits_that_cannot_be_kept_say_how_close_one_gets():
    with pytest.raises(InputError) as refusal:
        decide(LADDER, "f1", max_flagged=3, min_recall=0.9)
    assert "With at most 3 flagged, the highest recall is 66.6%" in str(refusal.value)
    assert "With a recall of at least 90.0%, the fewest flagged is 4" in str(refusal.value)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({}, "needs costs"),
        ({"costs": Costs(fn="much")}, "not a number"),
        ({"costs": Costs(fn=[1, 2])}, "has 2 values"),
        ({"costs": Costs(fn=np.nan)}, "missing"),
        ({"objective": "luck"}, "no objective"),
        ({"objective": "f1", "min_recall": 80}, "from 0 to 1"),
        ({"objective": "f1", "max_flagged": -1}, "0 or more"),
    ],
)
def test_bad_settings_are_explained(arguments, said):
    with pytest.raises(InputError, match=said):
        decide(LADDER, **arguments)


def test_savings_and_the_worth_of_capacity():
    decision = decide(LADDER, costs=Costs(fp=1, fn=10), max_flagged=3)
    saved = {name: saving.value for name, saving in decision.savings.items()}
    assert saved == {"nobody": 19, "everybody": -7, "default": -10}
    [more] = decision.extensions
    assert (more.flagged, more.more_caught, more.more_saved) == (4, 1, 10)
    assert decide(LADDER, costs=Costs(fp=1, fn=10), max_flagged=5).extensions == []


def test_the_interval_of_a_saving_matches_a_bootstrap():
    truth, scores = binormal(2000)
    rng = np.random.default_rng(0)
    value = rng.lognormal(3, 0.5, 2000)
    decision = decide(evaluate(truth, scores), costs=Costs(fp=15, fn=value))
    saved = (scores >= decision.threshold) * np.where(truth, value, -15)
    draws = [rng.choice(saved, 2000).sum() for _ in range(1500)]
    assert decision.savings["nobody"].se == pytest.approx(np.std(draws), rel=0.06)


def test_the_choice_changes_just_outside_the_tolerated_ratios():
    model = evaluate(*binormal(300))
    decision = decide(model, costs=Costs(fp=2, fn=9))
    tolerance = decision.tolerance
    assert tolerance.ratio == pytest.approx(4.5)
    for end, outward in ((tolerance.low, 0.999), (tolerance.high, 1.001)):
        assert decide(model, costs=Costs(fp=1, fn=end / outward)).counts == decision.counts
        assert decide(model, costs=Costs(fp=1, fn=end * outward)).counts != decision.counts


@pytest.mark.parametrize("rows", [150, 1500])
def test_out_of_bag_matches_a_bootstrap_of_the_rows(rows):
    truth, scores = binormal(rows)
    rng, held_out = np.random.default_rng(1), []
    for _ in range(300):
        drawn = rng.integers(rows, size=rows)
        threshold = evaluate(truth[drawn], scores[drawn]).best_threshold("youden")
        rest = np.setdiff1d(np.arange(rows), drawn)
        tp, fp, fn, tn = count_by_hand(truth[rest], scores[rest], threshold)
        held_out.append(tp / (tp + fn) - fp / (fp + tn))
    decision = decide(evaluate(truth, scores), "youden")
    stability = decision.stability
    assert stability.value == pytest.approx(np.mean(held_out), abs=0.015)
    assert stability.value < decision.value
    assert stability.as_good[0] <= decision.threshold <= stability.as_good[1]


@pytest.mark.parametrize("seed", range(4))
def test_the_value_on_new_cases_does_not_depend_on_the_unit_of_the_weights(seed):
    rng = np.random.default_rng(seed)
    truth, weights = rng.random(120) < 0.93, rng.integers(1, 9, 120)
    scores = (rng.normal(size=120) + truth).round()
    whole, tenths = (
        decide(evaluate(truth, scores, weights=weights * unit, positive=True), "mcc").stability
        for unit in (1, 0.1)
    )
    assert tenths.value == pytest.approx(whole.value)


def test_counted_rows_are_resampled_as_their_cases():
    truth, scores = binormal(20_000)
    rows, counts = np.unique(np.column_stack([truth, scores.round(1)]), axis=0, return_counts=True)
    models = evaluate(truth, scores.round(1)), evaluate(*rows.T, counts=counts)
    whole, counted = (decide(model, costs=Costs(fp=1, fn=3)).stability for model in models)
    assert counted.value == pytest.approx(whole.value, rel=0.005)
    assert counted.chosen == pytest.approx(whole.chosen, abs=0.11)


def test_another_prevalence_is_a_reweighting_with_the_real_sample_sizes():
    truth, scores = binormal(1000)
    model = evaluate(truth, scores)
    imagined = model.what_if(0.01, cases=1e6)
    weights = np.where(truth, 0.01 / truth.mean(), 0.99 / (1 - truth.mean()))
    found = imagined.metrics(0.5)
    expected = sk.precision_score(truth, scores >= 0.5, sample_weight=weights)
    assert found["precision"].value == pytest.approx(expected)
    assert found["precision"].high > 1.05 * expected
    assert found["average_precision"].value == pytest.approx(
        sk.average_precision_score(truth, scores, sample_weight=weights)
    )
    assert (found["recall"], found["roc_auc"]) == (model.metric("recall", 0.5), model.roc_auc)
    assert imagined.at(0.5).positives == pytest.approx(10_000)


def test_a_what_ifs_cost_varies_within_each_class_but_not_with_their_mix():
    truth, scores = binormal(1000)
    imagined = evaluate(truth, scores).what_if(0.2, cases=5000).with_costs(Costs(fp=3, fn=40))
    missed, alarms = scores[truth == 1] < 0.5, scores[truth == 0] >= 0.5
    variance = sum(
        (cases * price) ** 2 * mistakes.var(ddof=1) / len(mistakes)
        for cases, price, mistakes in ((1000, 40, missed), (4000, 3, alarms))
    )
    assert imagined.metric("cost", 0.5).se == pytest.approx(variance**0.5)


@pytest.mark.parametrize("seed", range(30))
def test_ks_is_the_widest_gap_whichever_class_leads(seed):
    rng = np.random.default_rng(seed)
    truth = np.append([True, False], rng.random(30) < 0.4)
    scores = rng.integers(0, rng.integers(1, 12), len(truth)) / 10
    gap, threshold = ks_statistic(evaluate(truth, scores))
    assert gap == pytest.approx(ks_2samp(scores[truth], scores[~truth], method="asymp")[0])
    shares = [np.mean(scores[side] >= threshold) for side in (truth, ~truth)]
    assert abs(shares[0] - shares[1]) == pytest.approx(gap)


def test_gains_and_net_benefit():
    truth, scores = binormal(1000)
    scores = 1 / (1 + np.exp(-scores))
    model = evaluate(truth, scores)
    by_tenth = truth[np.argsort(-scores)].reshape(10, 100).sum(axis=1)
    table = gains_table(model)
    assert list(table["positives"]) == list(by_tenth)
    assert table["lift"][0] == pytest.approx(by_tenth[0] / 100 / truth.mean())
    tp, fp, _, _ = count_by_hand(truth, scores, 0.2)
    assert net_benefit(model).set_index("threshold")["model"][0.2] == pytest.approx(
        (tp - fp / 4) / 1000
    )
    assert list(threshold_table(LADDER.with_costs(Costs(fp=1, fn=10)))["cost"]) == [
        20,
        21,
        11,
        1,
        2,
        3,
        4,
    ]


def test_an_objective_of_which_less_is_better_is_minimised():
    errors = replace(CATALOGUE["accuracy"], numerator={"fp": 1, "fn": 1}, higher_is_better=False)
    model = evaluate([0, 0, 1, 0, 1, 1, 1], [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7])
    assert decide(model, errors).value == pytest.approx(1 / 7)
