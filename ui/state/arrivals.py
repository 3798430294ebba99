"""What becomes of a file that a visitor drops: predictions, true labels or a saved analysis."""

from contextlib import suppress
from dataclasses import replace

from cutline.analysis.carry_over import is_backwards, without_needless_maps
from cutline.analysis.dataset import Dataset, Provenance
from cutline.analysis.load import fitted_to_new_cases, load, load_what_fits, with_encodings_fitted
from cutline.analysis.resolve import resolve_all
from cutline.analysis.results import Results
from cutline.analysis.save import to_carry
from cutline.analysis.saved import SavedAnalysis, is_analysis, open_analysis
from cutline.analysis.spec import DEFAULTS, OF_SECOND_FILE, READING, SETTINGS, Spec, options_in
from cutline.demos import DEMOS
from cutline.metrics.core.labels import tidy
from cutline.metrics.errors import InputError, quote
from cutline.readers.options import Group

from . import store
from .selection import Waiting
from .session import Session, opening_spec
from .unlabelled import models_to_decide_with

# A threshold that does not fit the new scores is asked about.
_CARRIED_SETTINGS = tuple(name for name in SETTINGS if name != "threshold")
# A column that is missing is asked about instead, since to guess it again could swap the models.
_NOT_CARRIED_IF_UNFIT = (*_CARRIED_SETTINGS, "sheet", "encoding")


def receive(
    state: Session,
    name: str,
    content: bytes,
    truth_for: str | None = None,
    *,
    is_later: bool = False,
) -> None:
    """Take in a dropped file. `truth_for` is the source whose true labels it is to give.

    One that `is_later` has new cases for the analysis in force. If the file cannot be used,
    everything already loaded stays.
    """
    try:
        if is_analysis(content):
            _reopen(state, open_analysis(content))
        elif truth_for in state.datasets:
            _add_truth(state, truth_for, name, content)
        elif is_later:
            _carry(state, state.source, state.results, Dataset(Provenance(name), content))
            state.go_to = "data" if state.selection.draft else None
        else:
            _add_predictions(state, Dataset(Provenance(name), content))
    except InputError as error:
        state.problem = f"{quote(name)} was not loaded. {error}"


def receive_sheet(
    state: Session, name: str, content: bytes, threshold: float | None, *, is_of_this_file: bool
) -> None:
    """Take in a sheet that was labelled on the page, under the analysis of the file it is from."""
    draft, spec, saved = state.selection.draft, DEFAULTS.replace(threshold=threshold), None
    if is_of_this_file and draft is None:
        spec, saved = resolve_all(state.results), state.results.saved
    elif is_of_this_file and draft is not None and draft.saved is not None:
        spec, saved = draft.saved.spec, draft.saved
    # The file itself stays, for another round.
    state.selection.draft = None
    try:
        dataset = Dataset(Provenance(tidy(name)), content)
        _put_in_force(
            state, dataset, spec.without(*options_in(Group.TABLE)), saved, _CARRIED_SETTINGS
        )
    except InputError as error:
        state.selection.draft, state.problem = draft, f"There are no estimates yet. {error}"


def _reopen(state: Session, saved: SavedAnalysis) -> None:
    """Open an analysis on the visitor's file if it fits, else on its own data, else later."""
    draft, datasets = state.selection.draft, state.datasets
    state.selection.opened = saved
    at_hand, misfit = draft.source if draft else state.source, None
    for source in dict.fromkeys([at_hand, *datasets]):
        is_meant = source == at_hand and source not in DEMOS
        spec = _reading_kept(saved.spec, state.working_spec(source))
        try:
            if is_meant and models_to_decide_with(saved, datasets[source].table(spec), spec):
                state.open(source, spec, saved=saved)
                return
            fitted = fitted_to_new_cases(spec, datasets[source], saved)
            if not load(fitted, datasets[source], saved).is_on_new_cases or is_meant:
                if source != at_hand:
                    state.discard_draft()
                state.go_to = "explore" if draft else None
                state.open(source, spec, saved=saved)
                return
        except InputError as error:
            if is_meant:
                misfit = f"It does not fit {quote(state.titles[source])}. {error.cause}"
    state.selection.waiting = Waiting(saved, misfit)


def _reading_kept(saved: Spec, at_hand: Spec) -> Spec:
    """Return the saved Spec, keeping the chosen sheet, encoding or id where it names none."""
    chosen = at_hand.values(Group.TABLE)
    return saved.replace(**{name: chosen[name] for name in chosen if not getattr(saved, name)})


def match_waiting(state: Session) -> None:
    """Take the waiting analysis to the file at hand, for the Data page to ask what is missing."""
    draft, waiting = state.selection.draft, state.selection.waiting
    if waiting is not None:
        source = draft.source if draft else state.source
        spec = _reading_kept(waiting.saved.spec, state.working_spec(source))
        state.open(source, spec, saved=waiting.saved)


def _add_predictions(state: Session, dataset: Dataset) -> None:
    waiting, sources = state.selection.waiting, [state.source, *reversed(state.uploads)]
    if _is_matrix(DEFAULTS, dataset) and not (waiting and _is_saved_from(waiting.saved, dataset)):
        _add_matrix(state, dataset, sources)
        return
    if waiting is not None:
        _put_in_force(state, dataset, waiting.saved.spec, waiting.saved)
        return
    for source in dict.fromkeys(sources):
        if (earlier := _of_same_kind(state, source, dataset)) is not None:
            label = next(iter(_truths(earlier)), "")
            truth = dataset.table(_for_another_file(earlier.spec, dataset)).get(label)
            if earlier.spec == opening_spec(source) and truth and truth.variety:
                break
            title = quote(state.titles[source])
            said = f"Kept the settings and the threshold of {title}, whose columns this file has."
            _carry(state, source, earlier, dataset, said)
            return
    _put_in_force(state, dataset, DEFAULTS)


def _truths(results: Results) -> tuple[str, ...]:
    roles = results.predictions.roles
    return roles.labels or (roles.label or "",)


def _carry(state: Session, source: str, earlier: Results, new: Dataset, said: str = "") -> None:
    """Carry an analysis over to a new file.

    With nothing `said`, these are later cases, whose positive class must not be guessed.
    """
    saved = to_carry(earlier)
    spec = without_needless_maps(saved.spec, new, earlier)
    if said and is_backwards(spec, new):
        title = quote(state.titles[source])
        said = f"This file goes against the direction chosen for {title}, so it was opened afresh."
        _put_in_force(state, new, DEFAULTS, announcement=said)
    else:
        may_drop = (*_NOT_CARRIED_IF_UNFIT, *(["positive"] if said else []))
        _put_in_force(state, new, spec, saved, may_drop, said)
        if draft := state.selection.draft:
            state.selection.draft = replace(draft, follows=source)


def _add_matrix(state: Session, dataset: Dataset, sources: list[str]) -> None:
    """Add a confusion matrix. All have the same columns, so only the settings carry over."""
    spec, said, datasets = DEFAULTS, "", state.datasets
    for source in sources:
        if source in datasets and _is_matrix(earlier := state.spec_of(source), datasets[source]):
            spec = earlier.without(*READING)
            if spec != DEFAULTS:
                said = f"Kept the settings of {quote(state.titles[source])}."
            break
    _put_in_force(state, dataset, spec, may_drop=SETTINGS, announcement=said)


def _is_matrix(spec: Spec, dataset: Dataset) -> bool:
    try:
        return dataset.own_table(spec).matrix_rows is not None
    except InputError as error:
        return error.option == "matrix_rows"


def _is_saved_from(saved: SavedAnalysis, dataset: Dataset) -> bool:
    with suppress(InputError):
        return not load(saved.spec, dataset, saved).is_on_new_cases
    return False


def _of_same_kind(state: Session, source: str, new: Dataset) -> Results | None:
    """Return the analysis of a source, if the new file has its columns."""
    spec, saved = state.spec_of(source), state.selection.saved.get(source)
    if (old := state.datasets.get(source)) is None or (
        source in DEMOS and spec == opening_spec(source)
    ):
        return None
    with suppress(InputError):
        earlier = load(spec, old, saved)
        table = earlier.predictions.table
        columns = set(table.names) - set(table.truth_columns)
        found = set(new.table(_for_another_file(spec, new)).names)
        # An analysis that was opened is meant for any file that has the columns that it uses.
        used = columns & set(earlier.predictions.roles.columns())
        is_opened = saved is not None and saved == state.selection.opened
        without_truth = found == columns - {*_truths(earlier)}
        if found == columns or without_truth or (is_opened and used <= found):
            return earlier
    return None


def _for_another_file(spec: Spec, new: Dataset) -> Spec:
    spec = with_encodings_fitted(spec, new, spec)
    try:
        new.table(spec)
    except InputError:
        return spec.without("sheet", "encoding")
    return spec


def _add_truth(state: Session, source: str, name: str, content: bytes) -> None:
    """Add true labels to predictions, which are read as before. Roles that still fit stay."""
    draft, waiting = state.selection.draft, state.selection.waiting
    predictions, spec = state.datasets[source], state.working_spec(source)
    saved = draft.saved if draft and draft.source == source else None
    if saved is None and waiting is not None and waiting.saved.data.labels_from:
        saved, spec = waiting.saved, _reading_kept(waiting.saved.spec, spec)
    with suppress(InputError):
        table = predictions.own_table(spec)
        spec = spec.replace(sheet=table.sheet) if len(table.sheets) > 1 else spec
    may_drop: tuple[str, ...] = (*SETTINGS, "positive", "scores_for")
    if saved is None and predictions.truth is None:
        spec = spec.without("label", "labels", "cutoff", "classes", *OF_SECOND_FILE)
    elif saved is None:
        may_drop += ("label", "labels", "cutoff", *OF_SECOND_FILE)
    _put_in_force(state, predictions.with_truth(name, content), spec, saved, may_drop)


def _put_in_force(
    state: Session,
    dataset: Dataset,
    spec: Spec,
    saved: SavedAnalysis | None = None,
    may_drop: tuple[str, ...] = (),
    announcement: str = "",
) -> None:
    spec = with_encodings_fitted(spec, dataset, spec)
    error = load_what_fits(spec, dataset, may_drop, saved=saved).outcome
    # What a control can put right is kept, and asked about on the Data page.
    if isinstance(error, InputError) and error.option is None:
        raise error
    source = store.uploads().add(state.visitor.id, dataset, state.titles.values())
    state.discard_draft()
    state.go_to = "explore"
    state.open(source, spec, may_drop, saved, announcement)
