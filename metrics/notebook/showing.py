"""`cutline.show`."""

import os
from typing import Any

from ..analysis.dataset import Dataset, Provenance
from ..analysis.request import Request, open_saved, with_preset
from ..errors import InputError
from .dashboard import Source
from .gathering import Gathered
from .keywords import field_of, is_column, naming_keywords, read_keyword
from .view import View

_NAME = "data from a notebook"


def show(
    data: Any,
    *more: Any,
    analysis: str | os.PathLike[str] | None = None,
    labels_from: str | os.PathLike[str] | None = None,
    preset: str | None = None,
    **options: Any,
) -> View:
    """The dashboard's live view, for a notebook's cell. It takes one of:

    - `show(frame)`: a pandas, Polars or Arrow table of predictions, or the path of a file;
    - `show(y_true, y_score)`: scores, a column for each class, or a dict of either;
    - `show(estimator, X, y)`: a fitted classifier or pipeline, or a dict of them.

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
        wished = {field_of(key): value for key, value in options.items() if value is not None}
        columns = {name: value for name, value in wished.items() if is_column(name, value)}
        given = {name: read_keyword(name, wished[name]) for name in wished if name not in columns}
        truth = None if labels_from is None else os.fspath(labels_from)
        saved = None if analysis is None else open_saved(analysis)
        if isinstance(data, str | os.PathLike):
            if more or columns:
                raise InputError("With a path, name the file's columns, as in label='outcome'.")
            path = os.path.expanduser(os.fsdecode(data))  # noqa: PTH111 - keeps the name as typed
            request = Request(path, with_preset(given, preset), saved=saved, truth=truth)
            return View(request, Source(path, truth))
        if len(more) > 2:
            raise InputError("Give at most an estimator, X and y. Options go by their names.")
        gathered = Gathered((data, *more), given)
        for name, values in columns.items():
            given[name] = read_keyword(name, gathered.add_column(values, name))
        dataset = Dataset(Provenance(_NAME), table := gathered.table())
        typed = with_preset(gathered.roles | given, preset)
        request = Request(dataset, typed, saved=saved, truth=truth)
        return View(request, Source(table, truth), gathered.index, gathered.estimators)
