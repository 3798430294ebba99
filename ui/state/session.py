"""One tab's choices: which data, read how, which model and which threshold."""

import copy
import threading
from dataclasses import replace
from typing import Any

import streamlit as st
from cachetools import TTLCache

from demos import DEFAULT_DEMO
from metrics import Model
from metrics.analysis import Analysis, ModelResult
from metrics.errors import InputError, quote
from metrics.io import Reading
from metrics.live.payload import LiveData
from metrics.settings import Scenario

from . import store
from .choices import Choice, Draft, Selection
from .dataset import Dataset, Loaded
from .visitor import Visitor, identify

_MOST_TABS = 10_000
_tabs_lock = threading.Lock()


@st.cache_resource(show_spinner=False)
def _tabs() -> TTLCache[str, Selection]:
    return TTLCache(_MOST_TABS, store.KEPT_SECONDS)


class Session:
    """Holds keys, never datasets, so that the store alone decides what stays in memory."""

    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self.problem: str | None = None
        self.go_to: str | None = None
        with _tabs_lock:
            previous = _tabs().get(visitor.previous or "")
        self.selection = copy.deepcopy(previous) or Selection()
        if previous is None and store.LAUNCH_FILE in store.shared():
            self.open(store.LAUNCH_FILE)

    @property
    def uploads(self) -> dict[str, Dataset]:
        return store.uploads().of(self.visitor.id)

    @property
    def datasets(self) -> dict[str, Dataset]:
        return self.uploads | store.shared()

    @property
    def dataset(self) -> Dataset:
        """The data in force: the default demo, with a word of why, if an upload has gone."""
        datasets = self.datasets
        if self.selection.source not in datasets:
            self.selection.source = DEFAULT_DEMO
            self.problem = (
                "Your file is no longer in memory: it was removed, went unused for "
                f"{store.KEPT_SECONDS // 3600} hours, or made room for newer uploads. "
                "Upload it again to go on."
            )
        return datasets[self.selection.source]

    @property
    def choice(self) -> Choice:
        reading, source = self.dataset.first_reading, self.selection.source
        return self.selection.choices.setdefault(source, Choice.first(source, reading))

    @property
    def loaded(self) -> Loaded:
        return self.dataset.load(self.choice.reading)

    @property
    def has_many_classes(self) -> bool:
        return not isinstance(self.loaded.analysis, Analysis)

    @property
    def analysis(self) -> Analysis:
        """For pages that have checked `has_many_classes`."""
        analysis = self.loaded.analysis
        assert isinstance(analysis, Analysis)
        return analysis

    @property
    def result(self) -> ModelResult:
        return self.analysis.results[self.choice.model]

    @property
    def model(self) -> Model:
        return self.loaded.thresholded(self.choice.model)

    @property
    def whole_analysis(self) -> Analysis:
        """As `analysis`, but not narrowed to a segment."""
        reading = self.choice.reading
        analysis = self.dataset.load(
            replace(reading, roles=replace(reading.roles, only=None))
        ).analysis
        assert isinstance(analysis, Analysis)
        return analysis

    @property
    def costs(self) -> Scenario:
        """Without the what-if, which only Decide shows, and without costs that no longer fit."""
        scenario = Scenario(self.choice.settings.scenario.costs)
        try:
            self.result.under(scenario)
        except InputError:
            return Scenario()
        return scenario

    @property
    def live(self) -> LiveData:
        return self.loaded.live(self.choice.model)

    @property
    def why_no_curves(self) -> str | None:
        if self.has_many_classes:
            return "no class has been chosen to judge against the rest"
        return self.model.roc_auc.reason

    @property
    def subject(self) -> object:
        """Whatever a live view shows but its threshold."""
        choice = self.choice
        return self.selection.source, choice.reading, choice.model, choice.settings

    @property
    def threshold(self) -> float:
        return self.threshold_of(self.model)

    @threshold.setter
    def threshold(self, value: float) -> None:
        self.choice.thresholds[self._scale(self.model)] = value

    def threshold_of(self, model: Model) -> float:
        return model.threshold_in_force(self.choice.thresholds.get(self._scale(model)))

    def _scale(self, model: Model) -> tuple[bool, str | None]:
        return self.has_many_classes, None if model.ranking.is_probability else model.name

    def keep(self) -> None:
        """Called on every run, so that what is in use does not expire."""
        selection, uploads = self.selection, self.uploads
        if selection.source in uploads:
            store.uploads().keep(self.visitor.id, selection.source, uploads[selection.source])
        datasets = self.datasets
        if selection.draft and selection.draft.source not in datasets:
            selection.draft = None
        selection.choices = {key: c for key, c in selection.choices.items() if key in datasets}
        self.choice  # noqa: B018 - falls back to a demo now, before anything is drawn
        with _tabs_lock:
            _tabs()[self.visitor.token] = selection

    def open(self, source: str, reading: Reading | None = None) -> None:
        """Put a dataset in force, or keep it as a draft and say what stands in the way."""
        selection, dataset = self.selection, self.datasets.get(source)
        if dataset is None:
            return
        before = selection.choices.get(source, Choice.first(source, dataset.first_reading))
        reading = reading or before.reading
        try:
            models = len(dataset.load(reading).analysis.results)
            if source in self.uploads:
                store.uploads().keep(self.visitor.id, source, dataset)
        except InputError as error:
            dataset.forget(reading)
            selection.draft = Draft(source, reading, error.cause, error.option)
            self.go_to = "data"
            return
        model = before.model if before.model < models else 0
        selection.choices[source] = replace(before, reading=reading, model=model)
        selection.source, selection.draft = source, None

    def upload(self, dataset: Dataset) -> None:
        """Show a new file. If it cannot be used, everything already loaded stays."""
        try:
            try:
                dataset.load(dataset.first_reading)
            except InputError as error:
                # What a control can put right is kept, and asked about on the Data page.
                if error.option is None:
                    raise
            source = store.uploads().add(self.visitor.id, dataset)
        except InputError as error:
            self.problem = f"{quote((dataset.truth or dataset).title)} was not loaded. {error}"
            return
        self.discard_draft()
        self.go_to = "explore"
        self.open(source)
        if self.selection.draft is None:
            store.uploads().remove(self.visitor.id, *list(self.uploads)[: -store.MOST_UPLOADS_EACH])

    def change_roles(self, **roles: Any) -> None:
        """Of the data in force."""
        reading = self.choice.reading
        self.open(self.selection.source, replace(reading, roles=replace(reading.roles, **roles)))

    def discard_draft(self) -> None:
        draft, self.selection.draft = self.selection.draft, None
        if draft and draft.source not in self.selection.choices:
            store.uploads().remove(self.visitor.id, draft.source)

    def remove_uploads(self) -> None:
        uploads = self.uploads
        if self.selection.source in uploads:
            self.selection.source = DEFAULT_DEMO
        store.uploads().remove(self.visitor.id, *uploads)


def current() -> Session:
    if "session" not in st.session_state:
        st.session_state.session = Session(identify())
    session: Session = st.session_state.session
    return session
