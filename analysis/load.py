"""The one way from a Spec and a dataset to Results."""

import math
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from cutline.metrics.core.cache import cached
from cutline.metrics.decision.rule import DecisionRule
from cutline.metrics.difference import MOST_MODELS
from cutline.metrics.errors import Answer, InputError, quote, quote_all
from cutline.readers.roles.training import may_mark_training

from .choices import MOST_PINS
from .comparison import OPERATING_POINTS
from .dataset import Dataset
from .label_result import LabelResult
from .label_thresholds import opened, with_labels_found
from .loaded import Loaded
from .model_result import BinaryResult
from .model_rows import BinaryRows, ClassRows
from .option_text import differences
from .parameters import gain_of, goal_of
from .questions import settle
from .resolve import with_label_opened
from .results import Results
from .saved import SavedAnalysis
from .scales import about_label, check_precision, check_scale
from .seen_rows import holds_saved_rows, without_saved_rows
from .segmenting import Split, wished_reference
from .spec import CUTS, DEFAULTS, MOST_LETTERS, READING, SETTINGS, Spec, option_named


def load(spec: Spec, dataset: Dataset, saved: SavedAnalysis | None = None) -> Results:
    """Return the results, or raise an InputError that names the option that does not fit."""
    goal_of(spec)
    if spec.compare_at not in (None, *OPERATING_POINTS):
        raise InputError(
            f"Models cannot be compared at {quote(spec.compare_at)}. "
            f"Choose one of {quote_all(OPERATING_POINTS)}.",
            option="compare_at",
        )
    loaded = whole = dataset.loaded(spec)
    if saved is not None and not spec.all_rows:
        loaded = without_saved_rows(loaded, saved.data) or loaded
    family, cases = loaded if loaded.labels else None, loaded
    if family is not None:
        spec = with_labels_found(spec, family.predictions.classes, family.names)
    elif spec.label_thresholds:
        raise InputError("This data has one label a case.", option="label_threshold")
    if family is not None and (label := spec.positive) is not None:
        if label not in family.labels:
            raise InputError(f"No case has a known truth for {quote(label)}.", option="positive")
        spec, loaded = opened(spec, label, family.names), family.labels[label]
        whole = whole.labels[label]
    if spec.time is not None and loaded.binary:
        calendar = loaded.calendar(spec.time, spec.every, spec.date_order)
        loaded = loaded.without_late_periods(calendar) or loaded
    _check_model_names(spec, loaded.names)
    _check_choices(spec)
    overlaps = saved is not None and _shares_rows(spec, cases if family else loaded, dataset, saved)
    results = Results(
        spec, loaded, dataset.provenance, saved, overlaps=overlaps, whole=whole, family=family
    )
    for label, own in results.per_label.items() if results.has_labels else ():
        _check_label(own, label, is_pinned=bool(spec.label_thresholds))
    _check_scale(results)
    if isinstance(results.chosen, BinaryResult):
        results.chosen.model  # noqa: B018 - refuses costs and what-ifs that cannot be applied
        if results.parameters.by_value and not results.chosen.observed.has_scores:
            raise InputError("Ranking by value needs scores. Rank by score.", option="rank_by")
        _check_baseline(results)
        _check_segments(results.chosen)
        if spec.fold is not None:
            loaded.folds(spec.fold)
    return results


def refuse_unkept_limits(results: Results) -> None:
    """Raise if the model in view cannot keep the limits. A search may set others aside."""
    chosen = results.chosen
    if results.spec.optimize and isinstance(chosen, LabelResult) and not chosen.recommended:
        label, why = next(iter(chosen.searches.items()))
        message = f"No label can be tuned. For {quote(label)}: {why}"
        raise InputError(message, option=getattr(why, "option", None))
    if results.spec.optimize is not None and (error := results.set_aside.get(results.chosen.name)):
        able = [name for name in results.names if name not in results.set_aside]
        others = f" {quote_all(able, 5)} can meet the limits." if able else ""
        raise InputError(f"{error}{others}", option=error.option)


@cached
def _check_label(results: Results, label: str, *, is_pinned: bool) -> None:
    with about_label(label, has_own_threshold=is_pinned):
        _check_scale(results)


def _check_scale(results: Results) -> None:
    """Ask about a threshold that cannot be meant for a model's scores."""
    if results.has_labels:
        return
    spec, own = results.spec, dict(results.spec.model_thresholds)
    known = {each.model: each for each in results.earlier.reference} if results.earlier else {}
    models = results.loaded.models
    for result in results.models if spec.optimize is None and spec.top is None else ():
        rows = result.rows
        if (at := own.get(rows.name, spec.threshold)) is None:
            continue
        if results.earlier and rows.score.gain != gain_of(results.earlier.spec, rows.name):
            continue
        saved = known.get(rows.name)
        scales = {each.in_unit_range for each in known.values() if each.counted_at == at}
        if saved is None and scales == {True} and rows.name not in own:
            _check_borrowed(rows, at, own)
        if saved is None and (rows.score.gain or (rows.is_probability and at < 2)):
            continue
        if saved is None or saved.counted_at != at or results.is_on_new_cases:
            rule = DecisionRule(at, score=rows.score, model=rows.name)
            is_alone = len(models) == 1 or all(m.is_probability for m in models)
            check_scale(rule, rows.scores, spec, results.earlier, is_alone=is_alone)
    for result in results.binary:
        saved = known.get(result.name)
        if (
            result.scored.score.kind == "one_minus"
            and not results.parameters.by_value
            and (
                saved is None
                or saved.counted_at != result.rule.threshold
                or results.is_on_new_cases
            )
        ):
            for part in filter(None, (result.tuned, result)):
                check_precision(result.rule, part.rows, spec)


def _check_borrowed(rows: BinaryRows | ClassRows, at: float, own: dict[str, float]) -> None:
    if not rows.in_unit_range:
        meant = {"Use its default": rows.thresholded.default_threshold, "Use it anyway": at}
        raise InputError(
            f"The saved threshold is for probabilities, which {quote(rows.name)} does not give.",
            option="threshold",
            answers=[
                Answer(text, model_thresholds=tuple((own | {rows.name: cut}).items()))
                for text, cut in meant.items()
            ],
        )


def _check_choices(spec: Spec) -> None:
    if spec.max_fall is not None and not 0 < spec.max_fall < 1:
        raise InputError(
            "The maximum fall must be between 0 and 1, such as 0.05 or 5%.", option="max_fall"
        )
    if len(spec.pins) > MOST_PINS:
        raise InputError(f"Pin at most {MOST_PINS} options. Remove one first.", option="pin")
    if len({name for name, *_ in spec.pins}) < len(spec.pins):
        raise InputError("Two pinned options have the same name. Rename one.", option="pin")
    for name, most in MOST_LETTERS.items():
        if len(getattr(spec, name)) > most:
            message = f"One page has room for {most} characters of {name}. Shorten the text."
            raise InputError(message, option=name)


def _check_segments(result: BinaryResult) -> None:
    data, spec = result.rows.predictions, result.spec
    for name in ("as_names", "as_amounts"):
        for column in getattr(spec, name):
            data.table.find(column, name)
    for column in [*result.segment_columns, *(column for column, _ in spec.references)]:
        wished_reference(data, spec, Split.of(data, spec, column))


def _check_baseline(results: Results) -> None:
    spec = results.spec
    for column in spec.rule_columns:
        results.loaded.baseline(column)
    if spec.baseline is None or spec.rule_columns:
        return
    rows = results.named(spec.baseline_model or results.chosen.name).scored
    is_far = not 0 <= float(spec.baseline) <= 1.01 and rows.is_probability
    if rows.thresholded.has_scores and (is_far or not math.isfinite(float(spec.baseline))):
        raise InputError(
            f"Today's threshold lies outside the scores of {quote(rows.name)}. Give it on their "
            "scale, such as 0.35 for probabilities.",
            option="baseline",
        )


def _shares_rows(spec: Spec, loaded: Loaded, dataset: Dataset, saved: SavedAnalysis) -> bool:
    """Return whether some cases are among the saved ones, by their marks or by a filter."""
    as_saved = spec.replace(only=saved.spec.only, tune_on=saved.spec.tune_on)
    if loaded.fingerprint != saved.data.fingerprint and holds_saved_rows(loaded, saved.data):
        return True
    if as_saved == spec:
        return False
    with suppress(InputError):
        if (old := dataset.loaded(as_saved)).fingerprint == saved.data.fingerprint:
            seen = [each.predictions.positions for each in (old, old.tuning) if each]
            return bool(np.isin(loaded.predictions.positions, np.concatenate(seen)).any())
    return False


def fitted_to_new_cases(spec: Spec, dataset: Dataset, saved: SavedAnalysis) -> Spec:
    """Return the Spec without what applied only to the file that the analysis was saved from."""
    own = saved.spec
    spec = with_encodings_fitted(spec, dataset, own)
    table = dataset.table(spec)
    spec = _with_saved_rows(spec, dataset, saved)
    if all(
        getattr(spec, n) == getattr(own, n) for n in ("scores", "predictions", "label", "positive")
    ):
        spec = _with_direction(bool(own.low_is_positive), spec, dataset)
    if table.names_sides and spec.matrix_rows == own.matrix_rows and table.matrix_rows:
        spec = spec if _has_saved_cases(spec, dataset, saved) else spec.without("matrix_rows")
    for name in ("fold", "time"):
        if (column := getattr(own, name)) and column == getattr(spec, name):
            spec = spec if table.get(column) else spec.without(name)
    if spec.tune_on is None or spec.tune_on != own.tune_on or spec.optimize is not None:
        return spec
    whole = spec.replace(tune_on=None, only=spec.case_filters)
    return spec if _has_saved_cases(spec, dataset, saved) else whole


def with_encodings_fitted(spec: Spec, dataset: Dataset, earlier: Spec) -> Spec:
    """Drop an encoding that was named for an earlier file, if this one is in Unicode."""
    second = spec.labels_encoding
    if second == earlier.labels_encoding and dataset.is_garbled_by(second, is_truth=True):
        spec = spec.without("labels_encoding")
    if spec.encoding != earlier.encoding or not dataset.is_garbled_by(spec.encoding):
        return spec
    if dataset.truth is not None and not dataset.is_garbled_by(spec.encoding, is_truth=True):
        spec = spec.replace(labels_encoding=spec.labels_encoding or spec.encoding)
    return spec.without("encoding")


def _has_saved_cases(spec: Spec, dataset: Dataset, saved: SavedAnalysis) -> bool:
    with suppress(InputError):
        return dataset.loaded(spec).fingerprint == saved.data.fingerprint
    return False


def _with_saved_rows(spec: Spec, dataset: Dataset, saved: SavedAnalysis) -> Spec:
    """Bring back the training rows, if the analysis was saved with them among its cases."""
    if any(map(may_mark_training, dataset.table(spec).columns.values())):
        whole = spec.replace(all_rows=True)
        if not _has_saved_cases(spec, dataset, saved) and _has_saved_cases(whole, dataset, saved):
            return whole
    return spec


def _check_model_names(spec: Spec, names: list[str]) -> None:
    named = {
        "model": [spec.model] if spec.model else [],
        "compare": list(spec.compare or ()),
        "model_threshold": [name for name, _ in spec.model_thresholds],
        "baseline_model": [spec.baseline_model] if spec.baseline_model else [],
        "review_from": [name for name, _ in spec.review_from if name],
        "pin": [model for _, model, *_ in spec.pins if model],
    }
    for option, wanted in named.items():
        for name in wanted:
            if name not in names:
                raise InputError(
                    f"There is no model {quote(name)}.",
                    option=option,
                    context=f"Choose one of {quote_all(names)}.",
                )
    if len(set(named["compare"])) > MOST_MODELS:
        raise InputError(f"Compare at most {MOST_MODELS} models at a time.", option="compare")


@dataclass(frozen=True)
class Attempt:
    """The `spec` that was left of the one asked for, with the reason for each option `dropped`."""

    spec: Spec
    outcome: Results | InputError
    dropped: tuple[str, ...]


def load_what_fits(
    spec: Spec,
    dataset: Dataset,
    may_drop: Collection[str],
    before: Results | None = None,
    defaults: Spec = DEFAULTS,
    saved: SavedAnalysis | None = None,
) -> Attempt:
    """Load, putting each option in `may_drop` that does not fit back to its default.

    `before` are the results of an earlier reading of the same file, whose models are followed.
    """
    dropped: list[str] = []

    def read(spec: Spec) -> Results:
        if saved is not None:
            spec = fitted_to_new_cases(spec, dataset, saved)
        if before is not None:
            if set(differences(spec, before.spec)).isdisjoint(READING):
                is_low = bool(before.predictions.roles.low_is_positive)
                spec = _with_direction(is_low, spec, dataset)
            spec = _following(before, spec, dataset.loaded(spec))
        while True:
            try:
                return load(spec, dataset, saved or (before.saved if before else None))
            except InputError as error:
                name = option_named(error.option)
                is_setting = name in SETTINGS and name in may_drop
                if (
                    not is_setting
                    or (looser := _reset(spec, name or "", dataset, defaults)) == spec
                ):
                    raise
                spec = looser
                dropped.append(error.cause)

    while True:
        try:
            results = settle(spec, read, saved)
            return Attempt(results.spec, results, tuple(dict.fromkeys(dropped)))
        except InputError as error:
            name = option_named(error.option)
            looser = _reset(spec, name, dataset, defaults) if name and name in may_drop else spec
            if looser == spec:
                return Attempt(spec, error.with_traceback(None), tuple(dict.fromkeys(dropped)))
            spec = looser
            dropped.append(error.cause)


def _reset(spec: Spec, name: str, dataset: Dataset, defaults: Spec) -> Spec:
    if name in ("compare", "model_thresholds", "review_from", "pins"):
        # The models that are still there keep their part.
        kept = spec.with_models_renamed({each: each for each in dataset.loaded(spec).names})
        return spec.replace(**{name: getattr(kept, name)})
    if name == "baseline_model":
        return spec.without("baseline", name)
    # A cut-off is in the units of its own column.
    names = (name, "cutoff") if name == "label" and spec.label != defaults.label else (name,)
    return spec.replace(**{each: getattr(defaults, each) for each in names})


def _with_direction(is_low: bool, spec: Spec, dataset: Dataset) -> Spec:
    """Keep a model's settled direction, so that its being worse than chance is a finding."""
    try:
        dataset.loaded(spec)
    except InputError as error:
        if error.option == "low_is_positive":
            return spec.replace(low_is_positive=is_low)
    return spec


def _following(before: Results, spec: Spec, loaded: Loaded) -> Spec:
    old, new = before.predictions, loaded.predictions
    if before.family is not None and loaded.labels:
        is_moved = spec.positive != before.spec.positive
        spec = with_label_opened(before, spec) if is_moved else spec
        is_turned = bool(old.roles.low_is_positive) != bool(new.roles.low_is_positive)
        return spec.without(*CUTS, "pins") if is_turned else spec
    same_columns = (old.roles.scores, old.roles.predictions) == (
        new.roles.scores,
        new.roles.predictions,
    )
    if (
        before.family
        or type(old) is not type(new)
        or bool(old.roles.low_is_positive) != bool(new.roles.low_is_positive)
    ):
        # A threshold on one class's score is none on a confidence, or on its other side.
        spec = spec.without(*CUTS, "pins")
        spec = spec if spec.rule_columns else spec.without("baseline")
    if same_columns and len(before.names) == len(loaded.names):
        # A model with a column for each class is named after the positive one's.
        return spec.with_models_renamed(dict(zip(before.names, loaded.names, strict=True)))
    if spec.model is None and before.chosen.name in loaded.names[1:]:
        spec = spec.replace(model=before.chosen.name)
    if spec.threshold is None:
        return spec
    # Only probabilities share a threshold, so a new model on another scale starts at its default.
    own = tuple(
        (rows.name, rows.thresholded.default_threshold)
        for rows in loaded.models
        if rows.name not in before.names
        and not (rows.is_probability and before.chosen.rows.is_probability)
    )
    return spec.replace(model_thresholds=spec.model_thresholds + own)
