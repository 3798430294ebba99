"""One tab: which data is in force, under which Spec, and the ways in which those change."""

import copy
import threading
from collections.abc import Callable, Collection
from dataclasses import replace
from typing import Any, TypeVar

import streamlit as st
from cachetools import TTLCache

from cutline.analysis import resolve
from cutline.analysis.dataset import Dataset
from cutline.analysis.load import Attempt, load, load_what_fits, refuse_unkept_limits
from cutline.analysis.model_result import BinaryResult
from cutline.analysis.option_text import differences
from cutline.analysis.questions import Point, QuestionError
from cutline.analysis.results import Results
from cutline.analysis.saved import SavedAnalysis
from cutline.analysis.spec import CUTS, DEFAULTS, READING, SETTINGS, Spec, option_named
from cutline.demos import DEFAULT_DEMO, DEMOS
from cutline.metrics.errors import Answer, InputError, quote_all

from . import launch, queue, store
from .selection import Draft, Notice, Selection, Waiting
from .visitor import Visitor, identify

Made = TypeVar("Made")
_MOST_TABS = 10_000
_ON_ONE_SCALE = (*CUTS, "pins", "baseline", "baseline_model", "rank_by", "recalibrations")
_GONE = (
    "Your file is no longer in memory: it was removed, went unused for "
    f"{store.KEPT_SECONDS // 3600} hours, or made room for newer uploads. "
    "What you see is other data. Upload it again to go on."
)
_GONE_WITH_SERVER = (
    "Your file is no longer in memory: Cutline was restarted, or this tab was left for too long. "
    "What you see is other data. Upload the file again to go on."
)
_NO_TOKEN = (
    "What you see is a demo. To see what Cutline was started with, open the address that it "
    "printed, which ends in a token."
)
_tabs_lock = threading.Lock()


@st.cache_resource(show_spinner=False)
def _tabs() -> TTLCache[str, Selection]:
    return TTLCache(_MOST_TABS, store.KEPT_SECONDS)


def opening_spec(source: str) -> Spec:
    return DEMOS[source].opening if source in DEMOS else DEFAULTS


class Session:
    """One tab's state.

    It holds keys, not datasets, so the store alone decides what is in memory.
    """

    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self.problem: str | None = None
        self.go_to: str | None = None
        with _tabs_lock:
            previous = _tabs().get(visitor.key(visitor.previous))
        self.selection = copy.deepcopy(previous) or Selection()
        if previous is None:
            self._start_as_launched()
        if previous is None and visitor.had_upload and not self.uploads:
            self.selection.notice = Notice(_GONE_WITH_SERVER)

    def _start_as_launched(self) -> None:
        started = launch.current
        if started.is_private and not self.visitor.has_token:
            # Otherwise a demo would open with the analysis that it was launched with.
            self.selection.specs = {key: opening_spec(key) for key in DEMOS}
            self.selection.notice = Notice(_NO_TOKEN)
            return
        self.selection.opened = started.saved
        if started.source is not None:
            self.open(started.source, started.spec, saved=started.saved)
        elif started.saved is not None:
            self.selection.waiting = Waiting(started.saved)

    @property
    def uploads(self) -> dict[str, Dataset]:
        return store.uploads().of(self.visitor.id)

    @property
    def datasets(self) -> dict[str, Dataset]:
        return self.uploads | store.shared(has_token=self.visitor.has_token)

    @property
    def titles(self) -> dict[str, str]:
        shared = store.shared(has_token=self.visitor.has_token)
        titles = {key: store.title_of(dataset) for key, dataset in shared.items()}
        return store.uploads().titles(self.visitor.id) | titles

    @property
    def dataset(self) -> Dataset:
        """The data in force: the default demo, with a word of why, if an upload has gone."""
        datasets = self.datasets
        if self.selection.source not in datasets:
            self.selection.source, self.selection.notice = DEFAULT_DEMO, Notice(_GONE)
        return datasets[self.selection.source]

    @property
    def source(self) -> str:
        """The key of the data in force."""
        self.dataset  # noqa: B018 - falls back to a demo if an upload has gone
        return self.selection.source

    @property
    def spec(self) -> Spec:
        return self.spec_of(self.source)

    def spec_of(self, source: str) -> Spec:
        return self.selection.specs.get(source, opening_spec(source))

    def working_spec(self, source: str) -> Spec:
        """Return a source's Spec: the draft's, if this source is the draft."""
        draft = self.selection.draft
        return draft.spec if draft and draft.source == source else self.spec_of(source)

    @property
    def results(self) -> Results:
        """The results in force. Asking again is cheap: the dataset keeps whatever is costly."""
        dataset, source = self.dataset, self.selection.source
        return load(self.spec_of(source), dataset, self.selection.saved.get(source))

    @property
    def result(self) -> BinaryResult:
        """The model in view, for pages that have checked that there are two classes."""
        chosen = self.results.chosen
        assert isinstance(chosen, BinaryResult)
        return chosen

    @property
    def threshold(self) -> float:
        return self.results.chosen.threshold

    @threshold.setter
    def threshold(self, value: float) -> None:
        spec = resolve.with_threshold(self.results, value)
        try:
            load(spec, self.dataset, self.results.saved)
        except InputError as error:
            self.problem = f"The threshold was not changed. {error}"
        else:
            self.selection.specs[self.source] = spec

    @property
    def review_from(self) -> float | None:
        return self.results.chosen.review_from

    @review_from.setter
    def review_from(self, value: float | None) -> None:
        self.selection.specs[self.source] = resolve.with_review_from(self.results, value)

    @property
    def subject(self) -> object:
        """Whatever a live view shows but its cuts."""
        return self.source, self.spec.without(*CUTS)

    def later(self, make: Callable[[Results], Made]) -> Callable[[], Made]:
        """Return a callable that makes a download on the click, and holds no reading until then."""
        dataset, spec, saved = self.dataset, self.spec, self.results.saved
        return lambda: make(load(spec, dataset, saved))

    def keep(self) -> None:
        """Keep what is in use from expiring. Every run calls this."""
        selection, uploads = self.selection, self.uploads
        if self.source in uploads:
            store.uploads().keep(self.visitor.id, selection.source)
        datasets = self.datasets
        if selection.draft and selection.draft.source not in datasets:
            selection.draft = None
        selection.specs = {key: s for key, s in selection.specs.items() if key in datasets}
        selection.saved = {key: s for key, s in selection.saved.items() if key in datasets}
        selection.left = {key: s for key, s in selection.left.items() if key[0] in datasets}
        with _tabs_lock:
            _tabs()[self.visitor.key(self.visitor.tab)] = selection

    def change(self, **options: Any) -> None:
        """Change options of the data in force. If they do not fit, keep all as is and say why."""
        error = self.try_spec(spec := self.spec.replace(**options))
        if isinstance(error, QuestionError) and option_named(error.option) in READING:
            self.open(self.source, spec, SETTINGS, before=self.results)
        elif error:
            self.problem = f"Nothing was changed. {error}"

    def answer(self, answer: Answer) -> None:
        """Take up a note's offer about the data in force, which may raise a question."""
        spec = resolve.retuned(self.results, self.spec.answered(answer))
        self.open(self.source, spec, SETTINGS, before=self.results)

    def try_spec(self, spec: Spec) -> InputError | None:
        spec = resolve.retuned(self.results, spec)
        may_drop = set(SETTINGS) - set(differences(spec, self.spec))
        attempt = self._attempt(self.source, spec, may_drop, self.results)
        if isinstance(attempt.outcome, InputError):
            return attempt.outcome
        self.selection.specs[self.source] = self._without_a_search(attempt.outcome)
        if attempt.dropped:
            self.selection.notice = Notice(_dropped(attempt), is_of_last_change=True)
        elif (notice := self.selection.notice) and notice.is_of_last_change:
            self.selection.notice = None
        return None

    def open(
        self,
        source: str,
        spec: Spec | None = None,
        may_drop: Collection[str] = (),
        saved: SavedAnalysis | None = None,
        announcement: str = "",
        before: Results | None = None,
        points: tuple[Point, ...] = (),
    ) -> None:
        """Put a dataset in force, or keep it as a draft and ask about it on the Data page.

        `saved` is the analysis that `spec` is newly taken from. `before` are the results of the
        reading that it corrects. With `points` that are still open, it stays a draft.
        """
        selection = self.selection
        if source not in self.datasets:
            selection.notice = Notice(_GONE)
            return
        if spec is None and source == launch.current.source and source not in selection.specs:
            spec, saved = launch.current.spec, launch.current.saved
        attempt = self._attempt(source, spec or self.spec_of(source), may_drop, before, saved)
        if isinstance(outcome := attempt.outcome, InputError) or points:
            draft = Draft(source, attempt.spec, saved, points=points, announcement=announcement)
            if isinstance(outcome, QuestionError):
                # One whose answer has been taken back is asked again, and not twice.
                again = {point.cause for point in outcome.points}
                kept = tuple(point for point in points if point.cause not in again)
                draft = replace(draft, spec=outcome.likeliest, points=kept + outcome.points)
            elif isinstance(outcome, InputError):
                draft = replace(draft, problem=outcome.cause, option=outcome.option)
            selection.draft, self.go_to = draft, "data"
            return
        selection.specs[source] = self._without_a_search(outcome)
        selection.source, selection.draft = source, None
        if saved is not None:
            selection.saved[source], selection.waiting = saved, None
            announcement = announcement or self.results.saved_notes[0].message
        text = " ".join(filter(None, (announcement, _dropped(attempt), self._push_out_oldest())))
        has_kept = bool(announcement) and outcome.spec != opening_spec(source)
        notice = Notice(text, saved is not None or has_kept, text == _dropped(attempt))
        selection.notice = notice if text else None

    def _push_out_oldest(self) -> str:
        """Remove the uploads past the limit, and return the notice of that."""
        titles, oldest = self.titles, list(self.uploads)[: -store.MOST_UPLOADS_EACH]
        store.uploads().remove(self.visitor.id, *oldest)
        said = (
            f"Cutline keeps {store.MOST_UPLOADS_EACH} uploads for each browser, so it removed "
            f"{quote_all(titles[key] for key in oldest)}, unused the longest."
        )
        return said if oldest else ""

    def _attempt(
        self,
        source: str,
        spec: Spec,
        may_drop: Collection[str],
        before: Results | None,
        saved: SavedAnalysis | None = None,
    ) -> Attempt:
        dataset = self.datasets[source]
        with queue.turn_to_read(again=dataset):
            attempt = load_what_fits(spec, dataset, may_drop, before, saved=saved)
            if back := before and self._as_left(source, before, attempt.spec):
                attempt = load_what_fits(back, dataset, {*may_drop, *_ON_ONE_SCALE}, saved=saved)
            store.uploads().keep(self.visitor.id, source)
        return attempt

    def _as_left(self, source: str, before: Results, spec: Spec) -> Spec | None:
        """Return the Spec with the cuts of the class that it returns to, or of all the classes."""
        if not before.parts or before.family or spec.positive == before.spec.positive:
            return None
        left = self.selection.left
        left[source, before.spec.without(*SETTINGS)] = before.spec
        own = left.get((source, spec.without(*SETTINGS)))
        return own and spec.replace(**{name: getattr(own, name) for name in _ON_ONE_SCALE})

    def _without_a_search(self, results: Results) -> Spec:
        try:
            refuse_unkept_limits(results)
            return resolve.resolve_search(results)
        except InputError as error:
            self.problem = str(error)
            return results.spec.replace(aim=results.spec.optimize, optimize=None)

    def start_afresh(self) -> None:
        """Forget every choice about the draft's file, or else about the one in force."""
        selection = self.selection
        source = selection.draft.source if selection.draft else self.source
        selection.saved.pop(source, None)
        selection.left = {key: s for key, s in selection.left.items() if key[0] != source}
        selection.waiting = None
        self.open(source, opening_spec(source))

    def discard_draft(self) -> None:
        draft, self.selection.draft = self.selection.draft, None
        if draft and draft.source not in self.selection.specs:
            store.uploads().remove(self.visitor.id, draft.source)

    def remove_uploads(self) -> None:
        uploads = self.uploads
        if self.selection.source in uploads:
            self.selection.source, self.selection.notice = DEFAULT_DEMO, None
        store.uploads().remove(self.visitor.id, *uploads)


def _dropped(attempt: Attempt) -> str:
    if not attempt.dropped:
        return ""
    return f"What no longer fits went back to its default. {' '.join(attempt.dropped)}"


def current() -> Session:
    if "session" not in st.session_state:
        st.session_state.session = Session(identify())
    session: Session = st.session_state.session
    return session
