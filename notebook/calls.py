"""`cutline.show` and `cutline.classifier`."""

import os
from typing import Any

from cutline.analysis.dataset import Dataset, Provenance
from cutline.analysis.parameters import implied_aim
from cutline.analysis.presets import PRESETS
from cutline.analysis.request import Request, open_saved, with_preset
from cutline.analysis.spec import LIMITS, OPTIONS, Spec
from cutline.metrics.errors import InputError
from cutline.production.classifier import at_saved_threshold

from .dashboard import Source
from .gathering import FORMS, Gathered
from .keywords import field_of, is_column, naming_keywords, read_keyword
from .view import View

_NAME = "data from a notebook"
_ARGUMENTS = ("estimator", "X", "y", "y_true", "y_score")
_OF_SIDES = ("positive", "low_is_positive")


def show(
    *data: Any,
    analysis: str | os.PathLike[str] | None = None,
    labels_from: str | os.PathLike[str] | None = None,
    preset: str | None = None,
    **options: Any,
) -> View:
    """Show the dashboard's live view in a notebook's cell. It takes one of:

    - `show(frame)`: a pandas, Polars or Arrow table of predictions, or the path of a file;
    - `show(y_true, y_score)`: scores, a column for each class, or a dict of either;
    - `show(estimator, X, y)`: a fitted classifier or pipeline, or a dict of them.

    With several labels a case, the truth and the scores have a column for each.

    The keywords are the commands' options, such as `positive="churn"`, `cost_fn=200`,
    `segment="region"` or `only={"split": "test"}`. Where an option names a column, its values
    will do too. `analysis` is a saved analysis to start from. With costs or limits, the view
    is Decide's, and opens at the recommended threshold.

    >>> view = show([1, 0, 1, 1, 0, 0], [0.9, 0.8, 0.7, 0.6, 0.4, 0.2])
    >>> view.threshold = 0.65
    >>> view.counts
    Confusion(tp=2, fp=1, fn=1, tn=2)
    """
    with naming_keywords():
        named = [options.pop(name) for name in _ARGUMENTS if name in options]
        if not 1 <= len(arguments := (*data, *named)) <= 3:
            raise InputError(f"{FORMS} Options go by their names.")
        wished = {field_of(key): value for key, value in options.items() if value is not None}
        truth = None if labels_from is None else _path(labels_from, "labels_from")
        saved = None if analysis is None else open_saved(_path(analysis, "analysis"))
        if isinstance(arguments[0], str | os.PathLike):
            if arguments[1:]:
                raise InputError("With a path, name the file's columns, as in label='outcome'.")
            path, typed = _path(arguments[0]), _typed(wished, preset)
            return View(Request(path, typed, saved=saved, truth=truth), Source(path, truth))
        # These say which scores are meant, so they must be known before any is worked out.
        earlier = {} if saved is None else {name: getattr(saved.spec, name) for name in _OF_SIDES}
        if saved is not None and saved.labels:
            earlier["labels"] = list(saved.labels)
        gathered = Gathered(arguments, earlier | wished, is_saved=saved is not None)
        if "labels" in gathered.roles:
            # They named the matrix's columns.
            wished.pop("labels", None)
        for name, values in list(wished.items()):
            if is_column(name, values, gathered.rows):
                wished[name] = gathered.add_column(values, OPTIONS[name].flag or name)
        dataset = Dataset(Provenance(_NAME), table := gathered.table())
        typed = gathered.roles | _typed(wished, preset)
        request = Request(dataset, typed, saved=saved, truth=truth)
        return View(request, Source(table, truth), gathered.index, gathered.estimators)


def classifier(
    estimator: Any,
    analysis: str | os.PathLike[str],
    *,
    model: str | None = None,
    method: str | None = None,
) -> Any:
    """Return a `FixedThresholdClassifier` that is positive where `cutline apply` flags.

    `analysis` is the path of a saved analysis or a report, and `model` says which of several in
    it the estimator is. `method` is "predict_proba" or "decision_function"; by default, the one
    that fits the saved scores' range. The estimator is frozen: the threshold belongs to this fit.
    """
    with naming_keywords():
        return at_saved_threshold(estimator, open_saved(_path(analysis, "analysis")), model, method)


def _typed(wished: dict[str, Any], preset: str | None) -> dict[str, Any]:
    given = {name: read_keyword(name, value) for name, value in wished.items()}
    if given.keys() & set(LIMITS) and given.keys().isdisjoint(("aim", "optimize")):
        # As on Decide, a limit says what matters.
        given["aim"] = implied_aim(Spec(**PRESETS.get(preset or "", {}) | given))
    return with_preset(given, preset)


def _path(given: object, option: str | None = None) -> str:
    if not isinstance(given, str | os.PathLike):
        message = f"Give the path of a file, and not a {type(given).__name__}."
        raise InputError(message, option=option)
    return os.path.expanduser(os.fsdecode(given))  # noqa: PTH111 - keeps the name as typed
