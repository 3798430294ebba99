"""What a command or a call asks for: options, on top of any saved analysis, and a dataset."""

from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Any

from cutline.metrics.core.cache import cached_property
from cutline.metrics.errors import InputError, quote, quote_all
from cutline.readers.options import Group
from cutline.readers.vocabulary import normalize_name

from .dataset import Dataset
from .load import fitted_to_new_cases, load, load_what_fits, refuse_unkept_limits
from .option_text import differences
from .parameters import costs_of, goal_of
from .presets import PRESETS
from .questions import QuestionError, settle
from .results import Results
from .saved import MOST_READ, SavedAnalysis, open_analysis
from .saved_rule import BEYOND_THRESHOLD
from .spec import (
    ACTION_COSTS,
    DEFAULTS,
    LIMITS,
    MODEL_NAMES,
    OF_SECOND_FILE,
    OPTIONS,
    OUTCOME_COSTS,
    Spec,
    flag_of,
    option_named,
)


class Request:
    """The options that were `given`, over those of any saved analysis.

    `data` is the dataset or a file's path, and `truth` the path of any file of true classes.
    """

    def __init__(
        self,
        data: Dataset | str | None,
        given: dict[str, Any],
        *,
        saved: SavedAnalysis | None = None,
        truth: str | None = None,
    ) -> None:
        if any(map(given.get, OF_SECOND_FILE)) and truth is None:
            raise InputError(
                "This option is for joining two files. Name the second file.", option="labels_from"
            )
        self._data, self._truth, self.given, self.saved = data, truth, given, saved
        start = DEFAULTS
        if saved is not None:
            is_moved = given.get("positive", saved.spec.positive) != saved.spec.positive
            start = saved.with_each_threshold if saved.labels and is_moved else saved.spec
        elif isinstance(data, Dataset):
            start = data.provenance.defaults.as_start_for(Spec(**given))
        self.spec = start.overridden(**given)
        if self.given.get("guarantee") is not None and goal_of(self.spec).guarantee is None:
            raise InputError(
                "A guarantee needs a minimum recall, precision or specificity.", option="min_recall"
            )
        _check_reviews(self.given, self.spec)
        _check_segments(self.given, self.spec)
        if self.given.get("every") and self.spec.time is None:
            raise InputError(
                "Splitting by period needs dates. Name the date column.", option="time"
            )

    @cached_property
    def dataset(self) -> Dataset:
        return self._dataset_for(self.spec)

    def _dataset_for(self, spec: Spec) -> Dataset:
        dataset, truth = self._data, self._truth
        assert dataset is not None
        if isinstance(dataset, str):
            dataset = Dataset.from_path(dataset, spec, may_count=truth is None)
        return dataset if truth is None else dataset.with_truth(truth, Path(truth))

    def _read(self, spec: Spec) -> Results:
        # A file that is counted has questions of its own, before there is a dataset.
        is_made = "dataset" in vars(self) or spec == self.spec
        dataset = self.dataset if is_made else self._dataset_for(spec)
        if self.saved is not None:
            kept = {k: v for k, v in self.given.items() if OPTIONS[k].group is Group.CONFIRMING}
            fitted = ("all_rows", "encoding", "labels_encoding")
            kept |= {k: v for k, v in self.given.items() if k in fitted}
            spec = fitted_to_new_cases(spec, dataset, self.saved).replace(**kept)
        is_renamed = self.given.keys() & {"scores", "predictions", "positive"}
        if self.saved is not None and is_renamed and not spec.labels:
            # Other columns are other models, which borrow the cuts of those that they replace.
            spec = _with_cuts_lent(spec, self.saved)
            spec = load_what_fits(spec, dataset, set(MODEL_NAMES) - self.given.keys()).spec
        return load(spec, dataset, self.saved)

    def results(self) -> Results:
        with self._blaming_the_analysis():
            results = settle(self.spec, self._read, self.saved)
        spec = results.spec
        refuse_unkept_limits(results)
        asked = differences(Spec(**self.given), DEFAULTS)
        for name, cut in self.given.get("review_from", ()) if spec.optimize is None else ():
            result = results.named(name or results.chosen.name)
            if result.observed.has_scores and cut not in (
                result.rule.review_from,
                result.threshold,
            ):
                raise InputError(BEYOND_THRESHOLD, option="review_from")
        if unfit := [name for name in asked if name in results.options_of_a_part]:
            cause = "Costs, searches, what-ifs and segments judge one class against the rest."
            if results.has_labels:
                cause = f"The option {quote(flag_of(unfit[0]))} judges one label at a time."
            choices = quote_all(results.parts, 12)
            raise InputError(f"{cause} Choose one of {choices}.", option="positive")
        return results

    @contextmanager
    def _blaming_the_analysis(self) -> Iterator[None]:
        try:
            yield
        except QuestionError:
            raise
        except InputError as error:
            name, saved = option_named(error.option), self.saved
            if saved is None or name in self.given or name not in differences(saved.spec, DEFAULTS):
                raise
            if name in ("label", "labels") and saved.data.labels_from and self._truth is None:
                remedy = "It took the true labels from a second file, so name that file too."
                raise InputError(f"{_MISFIT} {error} {remedy}", option="labels_from") from error
            remedy = "Correct the file, or override the saved setting; '' stands for none."
            raise InputError(f"{_MISFIT} {error} {remedy}", option=error.option) from error


def _with_cuts_lent(spec: Spec, saved: SavedAnalysis) -> Spec:
    old, new = saved.spec.scores or (), spec.scores or ()
    gone, come = (
        [name for name in old if name not in new],
        [name for name in new if name not in old],
    )
    lenders = (
        gone if len(gone) == len(come) else [saved.spec.model or next(iter(old), "")] * len(come)
    )
    lent = {}
    for option in ("review_from", "model_thresholds"):
        cuts = dict(getattr(spec, option))
        more = {name: cuts[own] for name, own in zip(come, lenders, strict=True) if own in cuts}
        lent[option] = tuple((more | cuts).items())
    return spec.replace(**lent)


_MISFIT = "The saved analysis does not fit this data."


def with_preset(typed: dict[str, Any], name: str | None) -> dict[str, Any]:
    """Return the options that were typed, over those of any preset."""
    if name not in (None, *PRESETS):
        raise InputError(
            f"There is no such preset. Choose one of {quote_all(PRESETS)}.", option="preset"
        )
    preset = PRESETS.get(name or "", {})
    if typed.keys() & set(ACTION_COSTS):
        preset = {name: value for name, value in preset.items() if name not in OUTCOME_COSTS}
    given = preset | typed
    has_aim = given.get("optimize") or given.get("aim")
    if not has_aim and any(given.get(limit) is not None for limit in LIMITS):
        raise InputError(
            "Limits apply only to a threshold search. Choose a metric to optimize.",
            option="optimize",
        )
    return given


def _check_reviews(given: dict[str, Any], spec: Spec) -> None:
    if all(
        given.get(name) in (None, ()) for name in ("cost_review", "max_reviewed", "review_from")
    ):
        return
    if spec.cost_review is None:
        raise InputError("Reviews need a cost, even if it is 0. Give one.", option="cost_review")
    if costs_of(spec) is None and spec.review_from:
        raise InputError(
            "Reviews also need the costs of false positives and false negatives. Give those costs.",
            option="cost_fn",
        )
    if goal_of(spec).cost_review is None or not (spec.optimize or spec.review_from):
        raise InputError(
            "Reviews need costs and two thresholds. Search for the lowest cost, or give "
            "--review-from.",
            option="optimize",
        )


def _check_segments(given: dict[str, Any], spec: Spec) -> None:
    if given.get("cross") and not (spec.segments or spec.references):
        raise InputError(
            "Crossing segments needs two columns. Name the other one.", option="segment"
        )
    split = {normalize_name(column) for column in (*spec.segments, spec.cross or "")}
    for column, _ in given.get("references", ()) if spec.segments else ():
        if normalize_name(column) not in split:
            message = (
                f"The reference segment is in {quote(column)}, but the cases are not split by it."
            )
            raise InputError(f"{message} Add that column.", option="segment")
    if both := set(given.get("as_names", ())) & set(given.get("as_amounts", ())):
        message = f"{quote(min(both))} cannot be read both as names and as amounts. Choose one."
        raise InputError(message, option="as_amounts")


def open_saved(path: str | PathLike[str]) -> SavedAnalysis:
    try:
        with Path(path).open("rb") as file:
            return open_analysis(file.read(MOST_READ))
    except OSError as error:
        cause = f"{error.strerror}. Give the path of a saved analysis, or of a report."
    except InputError as error:
        cause = str(error)
    raise InputError(f"Cannot open {quote(path, 200)}: {cause}", option="analysis")
