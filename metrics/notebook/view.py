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

from ..analysis import fixing
from ..analysis.load import load
from ..analysis.model_result import BinaryResult, ClassResult
from ..analysis.request import Request
from ..analysis.results import Results
from ..analysis.save import to_save
from ..analysis.spec import Spec
from ..analysis.summary import summary
from ..analysis.to_json import to_dict
from ..confusion import OUTCOMES, Confusion
from ..core.arrays import Ints
from ..core.display import Estimates, Text
from ..errors import InputError, Note, printable, quote, quote_all
from ..io.writing import refuse_overwriting, write
from ..model import Model
from ..multiclass import ClassModel
from ..production.classifier import at_saved_threshold, response_method
from ..report.files import renderer
from ..text.plain_notes import with_notes
from . import markup
from .dashboard import Dashboard, Source
from .keywords import as_keywords, naming_keywords
from .scene import answer, decides, scene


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
            self._results = self._under(fixing.with_search_done(found))
        elif not is_chosen and decides(found) and found.choices.best is not None:
            self._results = self._under(fixing.at_recommendation(found))

    def _under(self, spec: Spec) -> Results:
        return load(spec, self._request.dataset, self._request.saved)

    def _change(self, spec: Spec, origin: object = None) -> None:
        """`origin` is the wish of a display, whose slider must not be pulled back."""
        self._results = results = self._under(spec)
        if self._link is not None:
            shown = scene(results) | {"origin": origin, "turn": secrets.token_hex(4)}
            with self._link.hold_sync():
                self._link.threshold, self._link.scene = self.threshold, shown

    @property
    def threshold(self) -> float | None:
        """It follows the slider, and moves it when set. Predicted classes have none."""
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
            self._change(fixing.with_threshold(self._results, exact))

    @property
    def models(self) -> list[str]:
        """The names of the models."""
        return list(self._results.names)

    def choose(self, model: str) -> None:
        """Brings another of the models into view."""
        with naming_keywords():
            # A model with a column for each class is named after the positive one's.
            own = [name for name in self.models if name.startswith(f"{model}[")]
            name = own[0] if own and model not in self.models else str(model)
            self._change(self._results.spec.but(model=name))

    @property
    def model(self) -> Model | ClassModel:
        """The model in view, for all else that the library does."""
        chosen = self._results.chosen
        assert isinstance(chosen, BinaryResult | ClassResult)
        return chosen.model

    @property
    def counts(self) -> Confusion[float]:
        """The four counts. With many classes, the flagged are the answers that are kept."""
        return self._results.chosen.assessment.counts

    @property
    def notes(self) -> list[Note]:
        """Whatever was guessed, dropped or converted."""
        return [*self._results.saved_notes, *self._results.notes]

    def summary(self) -> str:
        """The plain-language text that `cutline evaluate` prints."""
        return Text(summary(self._results, as_keywords))

    def to_frame(self) -> pd.DataFrame:
        """Each metric of the model in view, with its 95% interval."""
        return Estimates(self._results.chosen.estimates).to_frame()

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `cutline evaluate --json`."""
        return to_dict(self._results)

    def rows(self, cell: object, predicted: object = None) -> pd.DataFrame:
        """The rows behind a cell, those that the model was surest of first.

        A cell is "tp", "fp", "fn" or "tn". With many classes it is a true and a predicted class,
        or "unsure" for the cases below the threshold. The rows keep their index or position.
        """
        with naming_keywords():
            result = self._results.chosen
            rows = result.rows.view(self._rows_in(cell, predicted))
        return (
            rows if self._index is None else rows.set_axis(self._index.take(rows.index.to_numpy()))
        )

    def _rows_in(self, cell: object, predicted: object) -> Ints:
        if isinstance(result := self._results.chosen, ClassResult):
            if predicted is None and cell == "unsure":
                return result.rows.unsure_rows(result.threshold)
            if predicted is None:
                raise InputError("Give the true class and the predicted one, or “unsure”.")
            true, taken = (result.model.against_rest(name).name for name in (cell, predicted))
            return result.rows.rows_in(true, taken)
        assert isinstance(result, BinaryResult)
        for known, outcome in OUTCOMES.items():
            if str(cell).lower() == known and predicted is None:
                # A review finds the positives, and clears the negatives.
                lower = result.rule.review_from if outcome.positive else None
                return result.rows.rows_in(known, result.threshold if lower is None else lower)
        raise InputError(f"There is no such cell. Choose one of {quote_all(OUTCOMES)}.")

    def report(self, path: str | PathLike[str] = "report.html", *, one_page: bool = False) -> None:
        """Writes the report, or only its first page. A name that ends in .pptx gives the slide."""
        with naming_keywords():
            refuse_overwriting(name := fspath(path), None, "report", self._source.files)
            write(name, renderer(name, one_page=one_page)(self._results))

    def save(self, path: str | PathLike[str] = "analysis.json") -> None:
        """Writes the analysis, for `analysis=`, the commands and the dashboard."""
        with naming_keywords():
            refuse_overwriting(name := fspath(path), None, "analysis", self._source.files)
            write(name, to_save(self._results).to_bytes())

    def classifier(self) -> Any:
        """The estimator in view as a `FixedThresholdClassifier`, at the threshold in force."""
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
        """Starts the full dashboard on this data and these settings, on the kernel's machine."""
        with naming_keywords():
            spec = self._results.spec
            if self._results.predictions.table.thresholds:
                # The estimators stay here, so their own thresholds are written out.
                spec = fixing.with_thresholds_fixed(self._results)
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
        spec = fixing.with_threshold(results, float(number))
        if _is_number(lower := wish.get("reviewFrom")):
            spec = fixing.with_review_from(self._under(spec), float(lower))
        try:
            return self._change(spec, wish.get("origin"))
        except InputError:
            # A threshold that cannot be meant is taken back.
            return self._change(results.spec)

    def __repr__(self) -> str:
        results = self._results
        opening = printable(f"Model {quote(results.chosen.name)}. {answer(results)}")
        return with_notes(opening, (note for note in self.notes if note.warning), as_keywords)

    def _repr_html_(self) -> str:
        return markup.standalone(self._id, scene(self._results), answer(self._results))

    def _ipython_display_(self) -> None:
        """Two outputs: the HTML outlives the kernel, and the widget takes its place meanwhile."""
        from IPython.display import display  # noqa: PLC0415 - only IPython calls this

        display({"text/plain": repr(self), "text/html": self._repr_html_()}, raw=True)
        if find_spec("anywidget") is not None:
            bundle, _ = self.widget._repr_mimebundle_()
            display(bundle | {"text/plain": ""}, raw=True)

    def _display_(self) -> Any:
        """For marimo."""
        return self.widget if find_spec("anywidget") else _Page(self._repr_html_())


class _Page(str):
    def _repr_html_(self) -> str:
        return str(self)


def _is_number(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and math.isfinite(value)
