"""What `cutline.show` gives."""

import math
import secrets
from collections.abc import Mapping
from importlib.util import find_spec
from numbers import Real
from os import PathLike, fspath
from typing import Any

import numpy as np
import pandas as pd

from cutline.analysis import resolve
from cutline.analysis.load import load
from cutline.analysis.request import Request
from cutline.analysis.results import Results
from cutline.analysis.save import to_save
from cutline.analysis.spec import Spec
from cutline.metrics.confusion import Confusion
from cutline.metrics.core.display import Text
from cutline.metrics.errors import InputError, Note, printable, quote
from cutline.metrics.model import Model
from cutline.metrics.multiclass.model import ClassModel
from cutline.metrics.multilabel.model import LabelModel
from cutline.present.document import document_of
from cutline.present.exhibits import figure_named, table_named
from cutline.present.paper.figures import Size
from cutline.present.plain_notes import with_notes
from cutline.present.terminal import summary
from cutline.present.to_json import to_dict
from cutline.production.classifier import at_saved_threshold, response_method
from cutline.report.files import renderer
from cutline.writers.outputs import refuse_overwriting, write

from . import markup
from .dashboard import Dashboard, Source
from .exhibits import Plot, Table
from .keywords import as_keywords, field_of, naming_keywords, read_keyword
from .scene import scene


class View:
    """The live view of some predictions. All that it gives is at the threshold in force."""

    def __init__(
        self,
        request: Request,
        source: Source,
        index: "pd.Index[Any] | None" = None,
        estimators: Mapping[str, Any] | None = None,
    ) -> None:
        self._request, self._source, self._index = request, source, index
        self._estimators, self._id = estimators or {}, secrets.token_hex(8)
        self._link: Any = None
        self._results = found = request.results()
        spec = found.spec
        is_chosen = spec.threshold is not None or found.chosen.name in dict(spec.model_thresholds)
        if spec.optimize or spec.top is not None:
            self._results = self._under(resolve.resolve_search(found))
        elif (
            found.has_labels
            and found.parameters.has_goal
            and not (is_chosen or spec.label_thresholds)
        ) or (not is_chosen and found.positive is not None and found.choices.best is not None):
            self._results = self._under(resolve.at_recommendation(found))

    def _under(self, spec: Spec) -> Results:
        return load(spec, self._request.dataset, self._request.saved)

    def _change(self, spec: Spec, origin: object = None) -> None:
        """Take a new Spec. `origin` is the display that wished it, whose slider must stay put."""
        self._results = results = self._under(spec)
        if self._link is not None:
            shown = scene(results) | {"origin": origin, "turn": secrets.token_hex(4)}
            with self._link.hold_sync():
                self._link.threshold, self._link.scene = self.threshold, shown

    @property
    def threshold(self) -> float | None:
        """The slider's value, which moves it when set. Predicted classes have none."""
        chosen = self._results.chosen
        return chosen.threshold if chosen.observed.has_scores else None

    @threshold.setter
    def threshold(self, threshold: float) -> None:
        with naming_keywords():
            if self.threshold is None:
                raise InputError("Predicted classes have no threshold. Give the model's scores.")
            if not _is_number(threshold):
                raise InputError(f"{quote(threshold)} is no threshold. Give one such as 0.35.")
            # As a 32-bit score is read: by its shortest decimal, so that a tie stays one.
            exact = (
                float(str(threshold)) if isinstance(threshold, np.floating) else float(threshold)
            )
            self._change(resolve.with_threshold(self._results, exact))

    @property
    def models(self) -> list[str]:
        """The names of the models."""
        return list(self._results.names)

    def choose(self, model: str) -> None:
        """Bring another of the models into view."""
        with naming_keywords():
            # A model with a column for each class is named after the positive one's.
            own = [name for name in self.models if name.startswith(f"{model}[")]
            name = own[0] if own and model not in self.models else str(model)
            self._change(self._results.spec.replace(model=name))

    @property
    def model(self) -> Model | ClassModel | LabelModel:
        """The model in view, for all else that the library does."""
        return self._results.chosen.model

    @property
    def counts(self) -> Confusion[float]:
        """The four counts, summed over any labels. With many classes, flagged means kept."""
        return self._results.chosen.counts

    @property
    def notes(self) -> list[Note]:
        """The notes on whatever was guessed, dropped or converted."""
        return self._results.notes

    def summary(self, *, full: bool = False) -> str:
        """Return the plain-language text that `cutline evaluate` prints."""
        return Text(summary(self._results, as_keywords, full=full))

    def to_frame(self) -> pd.DataFrame:
        """Return each metric of the model in view, with its 95% interval."""
        return self._results.chosen.estimates.to_frame()

    def to_dict(self) -> dict[str, Any]:
        """Return the JSON of `cutline evaluate --json`."""
        return to_dict(self._results)

    def rows(self, cell: object, predicted: object = None) -> pd.DataFrame:
        """Return the rows behind a cell, those that the model was surest of first.

        A cell is "tp", "fp", "fn" or "tn". With many classes it is a true and a predicted class,
        or "unsure" for the cases below the threshold. The rows keep their index or position.
        """
        with naming_keywords():
            result = self._results.chosen
            rows = result.rows.view(result.rows_behind(cell, predicted))
        return (
            rows if self._index is None else rows.set_axis(self._index.take(rows.index.to_numpy()))
        )

    def report(self, path: str | PathLike[str] = "report.html", *, one_page: bool = False) -> None:
        """Write the report, or only its first page. A name that ends in .pptx gives the slide."""
        with naming_keywords():
            refuse_overwriting(name := fspath(path), None, "report", self._source.files)
            write(name, renderer(name, one_page=one_page)(self._results))

    def plot(
        self,
        name: str = "roc",
        path: str | PathLike[str] | None = None,
        *,
        width: float = Size.width,
        dpi: float = Size.dpi,
        **options: Any,
    ) -> Plot:
        """Return a figure of `cutline plot`, and write it to any `path`.

        `width` is in millimetres. `options`, such as `band=True`, hold for this figure alone.
        """
        with naming_keywords():
            found = figure_named(self._with(options), name)
            plot = Plot(found.title, found.on_paper(), Size(width, dpi), self._source.files)
        if path is not None:
            plot.save(path)
        return plot

    def table(
        self, name: str = "metrics", path: str | PathLike[str] | None = None, **options: Any
    ) -> Table:
        """Return a table of `cutline table`, and write it to any `path`."""
        with naming_keywords():
            table = Table(table_named(self._with(options), name), self._source.files)
        if path is not None:
            table.save(path)
        return table

    def methods(self) -> str:
        """Return the methods as one paragraph, to paste."""
        return Text(document_of(self._results).methods())

    def _with(self, options: Mapping[str, Any]) -> Results:
        given = {field_of(key): read_keyword(field_of(key), each) for key, each in options.items()}
        return self._under(self._results.spec.overridden(**given)) if given else self._results

    def save(self, path: str | PathLike[str] = "analysis.json") -> None:
        """Write the analysis, for `analysis=`, the commands and the dashboard."""
        with naming_keywords():
            refuse_overwriting(name := fspath(path), None, "analysis", self._source.files)
            write(name, to_save(self._results).to_bytes())

    def classifier(self) -> Any:
        """Return the estimator in view as a `FixedThresholdClassifier`, at this threshold."""
        with naming_keywords():
            if not self._estimators:
                raise InputError(
                    "This view was not made from an estimator. Save it, and call "
                    "cutline.classifier(estimator, path)."
                )
            first = next(iter(self._estimators.values()))
            estimator = self._estimators.get(name := self._results.chosen.name, first)
            method = response_method(estimator, name)
            return at_saved_threshold(estimator, to_save(self._results), name, method)

    def dashboard(self, *, open_browser: bool = True) -> Dashboard:
        """Start the full dashboard on this data and these settings, on the kernel's machine."""
        with naming_keywords():
            spec = self._results.spec
            if self._results.predictions.table.thresholds:
                # The estimators stay here, so their own thresholds are written out.
                spec = resolve.resolve_thresholds(self._results)
            return Dashboard(self._source, spec, open_browser=open_browser)

    @property
    def widget(self) -> Any:
        """The anywidget behind the slider, to lay out among others or to observe."""
        if self._link is None:
            if find_spec("anywidget") is None:
                raise InputError("The widget needs anywidget. Install cutline[notebook].")
            from .widget import Link  # noqa: PLC0415 - an extra

            self._link = Link(view=self._id, scene=scene(self._results), threshold=self.threshold)
            self._link.on_msg(lambda _link, wish, _buffers: self._grant(wish))
        return self._link

    def _grant(self, wish: Any) -> None:
        results = self._results
        if wish.get("choose") in results.names:
            return self.choose(wish["choose"])
        number = wish.get("top", wish.get("threshold"))
        if wish.get("model") != results.chosen.name or not _is_number(number):
            return None
        if "top" in wish:
            number = results.chosen.thresholded.threshold_for_top(max(number, 0))
        spec = resolve.with_threshold(results, float(number))
        if _is_number(lower := wish.get("reviewFrom")):
            spec = resolve.with_review_from(self._under(spec), float(lower))
        try:
            return self._change(spec, wish.get("origin"))
        except InputError:
            # A threshold that cannot be meant is taken back.
            return self._change(results.spec)

    def __repr__(self) -> str:
        results = self._results
        opening = printable(f"Model {quote(results.chosen.name)}. {document_of(results).headline}")
        return with_notes(opening, (note for note in self.notes if note.warning), as_keywords)

    def _repr_html_(self) -> str:
        return markup.standalone(
            self._id, scene(self._results), document_of(self._results).headline
        )

    def _ipython_display_(self) -> None:
        """Show HTML, which outlives the kernel, and a widget that takes its place meanwhile."""
        from IPython.display import display  # noqa: PLC0415 - only IPython calls this

        display({"text/plain": repr(self), "text/html": self._repr_html_()}, raw=True)
        if find_spec("anywidget") is not None:
            bundle, _ = self.widget._repr_mimebundle_()
            display(bundle | {"text/plain": ""}, raw=True)

    def _display_(self) -> Any:
        """Return what marimo shows."""
        return self.widget if find_spec("anywidget") else _Page(self._repr_html_())


class _Page(str):
    def _repr_html_(self) -> str:
        return str(self)


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)
