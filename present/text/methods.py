"""The methods of an analysis, as one paragraph for a paper."""

from importlib.metadata import version

from cutline.analysis.comparison import Comparison
from cutline.analysis.label_result import LabelResult
from cutline.analysis.model_result import BinaryResult, ClassResult
from cutline.analysis.results import Results
from cutline.metrics.catalogue import F1, YOUDEN
from cutline.metrics.confirming.wording import listed
from cutline.metrics.core.score import NOBODY
from cutline.metrics.core.selection import SELECTIVE
from cutline.metrics.decision.goal import Goal
from cutline.metrics.errors import counted, quote
from cutline.metrics.formatting import (
    format_confidence,
    format_count,
    format_percent,
    format_threshold,
)
from cutline.metrics.uncertainty.bootstrap import RESAMPLES

from . import labels
from .advice import Advice, limits_in_words

_LONGEST = 200
_POINTS = {
    "best": "each at its own best threshold",
    "flagged": "with each flagging as many cases as {}",
    "threshold": "all at the threshold of {}",
    "own": "each at its own threshold",
}


def of_two_classes(results: Results, result: BinaryResult) -> str:
    positives, label = results.positives or 0, quote(results.predictions.roles.label, _LONGEST)
    cases = (
        f"{_evaluated(results)}, of which {positives:,} "
        f"({format_percent(positives / results.cases)}) were positive ("
        f"{quote(results.positive, _LONGEST)} in {label})."
    )
    parts = [_rule(results, result), _what_if(results), _intervals(results, result)]
    return _paragraph(
        results, cases, *parts, _comparisons(results), _further_tests(results, result)
    )


def of_many_classes(results: Results, result: ClassResult) -> str:
    classes, label = results.predictions.real_classes, results.predictions.roles.label
    has_scores = result.model.probabilities is not None
    return _paragraph(
        results,
        f"{_evaluated(results)} of {len(classes):,} classes ({quote(label, _LONGEST)}).",
        "Each case was assigned to the class with the highest score." if has_scores else "",
        _design(results),
        "The 95% confidence intervals are score intervals for accuracy, balanced accuracy and each "
        f"class's rates, and for the other averages percentiles of {RESAMPLES:,} Poisson bootstrap "
        "resamples of the confusion matrix, widened for classes with few errors.",
        "Models were compared on the same cases, by paired tests of accuracy and macro F1, with "
        "Holm's correction for several pairs."
        if results.class_comparison
        else "",
    )


def of_labels(results: Results, result: LabelResult) -> str:
    if not result.model.has_scores:
        rule = "The predicted labels were evaluated as given."
    elif result.tuned:
        where = "on other cases" if result.out_of_sample is None else "on these same cases"
        rule = f"Each label's threshold was chosen {where}, for {labels.aim(result)}."
        rule += "" if result.out_of_sample is None else f" {labels.about_folds()}"
    else:
        rule = f"The model was evaluated {result.at_cuts}."
    return _paragraph(
        results,
        f"{_evaluated(results)}, each with any of {counted(len(result.each), 'label')}. A case "
        "whose truth for a label was unknown was left out for that label alone.",
        rule,
        _design(results),
        labels.coverage(result),
        f"They come from {RESAMPLES:,} Bayesian bootstrap resamples, widened for bias and for "
        "labels with few errors.",
        "Models were compared on the same resamples, with Holm's correction for several pairs and "
        "labels."
        if results.label_differences
        else "",
    )


def _paragraph(results: Results, cases: str, *more: str) -> str:
    data, left_out = results.predictions, []
    if filters := results.parameters.filters:
        where = listed(
            [f"{quote(column, _LONGEST)} was {quote(v, _LONGEST)}" for column, v in filters]
        )
        left_out.append(f"Only the cases where {where} were included.")
    if dropped := len(data.dropped):
        is_selective = results.chosen.observed.defined_at is not None
        why = "no label, or an unusable value" if is_selective else "a missing or unusable value"
        left_out.append(f"We excluded {counted(dropped, 'row')} with {why}.")
    reasons = ("training_rows_left_out", "late_periods_left_out", "saved_rows_left_out")
    left_out += [note.message for note in results.loaded.notes if note.code in reasons]
    software = f"All analyses used Cutline {version('cutline')}."
    return " ".join(filter(None, [cases, *left_out, *more, software]))


def _evaluated(results: Results) -> str:
    shown = [each for each in results.models if each in results.compared or each is results.chosen]
    names = [quote(each.name, _LONGEST) for each in shown]
    every = " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
    return f"We evaluated {every} on {counted(results.cases, 'case')}"


def _rule(results: Results, result: BinaryResult) -> str:
    if not result.observed.has_scores:
        return "The predicted classes were evaluated as given."
    rule, of = result.rule, f" by {quote(result.name, _LONGEST)}" if results.names[1:] else ""
    if rule.threshold == NOBODY:
        said = f"No case was classified as positive{of}."
    else:
        score = "an expected gain" if result.gain else "a score"
        way = "less" if rule.score.low_is_positive else "more"
        at = format_threshold(rule.threshold)
        said = f"A case was classified as positive{of} at {score} of {at} or {way}."
    if rule.review_from is not None:
        said += (
            f" Cases from {format_threshold(rule.review_from)} to that threshold were sent to "
            "review, and counted as correctly classified."
        )
    said += f" {_origin(results, result)}"
    if result.gain:
        said += (
            " The gains rest on scores recalibrated by Platt's method, and the curves and their "
            "areas are those of the gains."
        )
    return said


def _origin(results: Results, result: BinaryResult) -> str:
    saved = results.saved
    if result.chosen_elsewhere and saved is not None:
        return "This threshold was fixed beforehand, on other cases."
    if result.decision is not None:
        where = "on these same cases, so the metrics at it are optimistic"
        if result.tuned is not None:
            tuned = result.tuned.observed.ranking.sample.cases
            where = f"on {counted(tuned, 'other case')}, kept apart from those evaluated"
        return f"This threshold was chosen {_aim(result.decision.goal, result)}, {where}."
    # From the value alone, which is all that a saved analysis or a pressed button leaves.
    model = result.observed
    if result.threshold == model.default_threshold and result.gain:
        return "From this threshold on, acting is expected to pay."
    if result.threshold == model.default_threshold:
        fitted = "This threshold was set on these cases, to flag about as many as are positive."
        return fitted if model.default_is_fitted else "This is the model's default threshold."
    for aim in (YOUDEN, F1) if result.has_curves else ():
        if model.at(model.best_threshold(aim)) == model.at(result.threshold):
            return (
                f"This threshold maximises {aim.in_sentence} on these same cases, so the metrics "
                "at it may be optimistic."
            )
    flagged = format_count(result.assessment.before_reviews.flagged)
    return f"This threshold was set by the analyst, and flags {flagged} cases."


def _aim(goal: Goal, result: BinaryResult) -> str:
    way = "maximise" if goal.objective.higher_is_better else "minimise"
    limits = " and ".join(limits_in_words(goal, Advice(result)).values())
    sure = (
        goal.guarantee
        and f" (by an exact binomial test, with {format_confidence(goal.guarantee)} confidence)"
    )
    return f"to {way} {goal.objective.in_sentence}{limits and f', with {limits}'}{sure or ''}"


def _what_if(results: Results) -> str:
    model = results.chosen.thresholded
    if model.defined_at is not None:
        return f"Only precision is reported, because {SELECTIVE}."
    if model.observed is None:
        return ""
    if results.spec.prevalence is None:
        return (
            f"The counts were scaled to {format_count(round(model.ranking.total))} cases; the "
            "intervals rest on those observed."
        )
    return (
        f"The classes were reweighted to a prevalence of {format_percent(model.prevalence)} among "
        f"{format_count(round(model.ranking.total))} cases; the intervals rest on those observed."
    )


def _design(results: Results) -> str:
    roles, said = results.predictions.roles, []
    sample = results.chosen.observed.ranking.sample
    if sampled := [note for note in results.loaded.notes if note.code == "estimated_from_sample"]:
        said.append(f"Cases were drawn at random within bands of the score. {sampled[0].message}")
    elif sample.weighted:
        said.append(f"Cases were weighted by {quote(roles.weight, _LONGEST)}.")
    if sample.groups is not None:
        said.append(
            f"Rows with the same {quote(roles.group, _LONGEST)} were treated as a cluster, with "
            "cluster-robust standard errors and effective sample sizes."
        )
    return " ".join(said)


def _intervals(results: Results, result: BinaryResult) -> str:
    sample, given = result.model.ranking.sample, results.parameters
    is_resampled = sample.weighted and sample.groups is None
    methods = [
        f"percentiles of {RESAMPLES:,} Poisson bootstrap resamples for the rates"
        if is_resampled
        else "Wilson's for the rates",
        "Koopman's for the likelihood ratios",
        "Cornfield's for the diagnostic odds ratio",
    ]
    if sample.strata is not None and is_resampled:
        methods[0] = "percentiles of Dirichlet draws within each band for the rates"
    methods = methods if result.model.defined_at is None else methods[:1]
    said = f"{_design(results)} The 95% confidence intervals are {listed(methods)}.".strip()
    if not result.has_curves:
        return said
    spread = "the bootstrap's" if is_resampled else "DeLong's"
    spread = spread if sample.groups is None else "the cluster-robust"
    said += (
        f" The ROC AUC has a score interval based on {spread} variance, and the area under the "
        "precision-recall curve is the average precision."
    )
    if (least := results.spec.partial_auc) is not None:
        said += (
            f" The partial AUC covers specificities from {format_confidence(least)} to 100%, and "
            "was standardised after McClish."
        )
    return f"{said} The curves' bands are pointwise." if given.curves.band else said


def _operating_point(comparison: Comparison) -> str:
    point = "best" if comparison.is_at_goal else comparison.point
    return _POINTS[point].format(quote(comparison.chosen.name, _LONGEST))


def where_models_stand(comparison: Comparison) -> str:
    has_cuts = comparison.has_curves
    return f"The models are compared {_operating_point(comparison)}." if has_cuts else ""


def _comparisons(results: Results) -> str:
    if (found := results.comparison) is None:
        return ""
    sample = results.chosen.observed.ranking.sample
    areas, paired = "DeLong's paired test", "McNemar's test"
    if sample.groups is not None:
        areas = paired = "a paired cluster-robust test"
    elif sample.weighted:
        areas = paired = "a paired test on weighted influence functions"
    tests = [f"ROC AUCs by {areas}", "other areas by paired influence functions"]
    tests = tests if found.has_curves else []
    point = f", {_operating_point(found)}" if found.has_curves else ""
    tests.append(f"accuracy and recall by {paired}{point}")
    adjusted = (
        " P-values and the differences' intervals were adjusted for the number of pairs by Holm's "
        "method."
        if found.models[2:]
        else ""
    )
    return f"Models were compared on the same cases: {'; '.join(tests)}.{adjusted}"


def _further_tests(results: Results, result: BinaryResult) -> str:
    said, found = [], results.confirming[result.name].confirmation
    if found is not None and found.changes:
        said.append(
            "Recall and precision were compared with those where the threshold was chosen by "
            "one-sided likelihood-ratio tests, with Holm's correction."
        )
    if (fold := results.spec.fold) is not None and result.has_curves:
        said.append(
            f"For each fold of {quote(fold, _LONGEST)}, a threshold was chosen on the other folds "
            "and evaluated on that one."
        )
    if columns := result.segment_columns:
        said.append(
            f"The subgroups of {listed([quote(name, _LONGEST) for name in columns])} were compared "
            "with a reference by likelihood-ratio tests, with Holm's correction."
        )
    return " ".join(said)
