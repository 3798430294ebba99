"""Labelling a sample of a file that lacks true labels. The browser keeps the sheet."""

import secrets
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import numpy as np
import pandas as pd
import streamlit as st

from cutline.analysis.dataset import Dataset
from cutline.analysis.pictures import Pictures
from cutline.analysis.sheet import USUAL_LABELS, Sheet, draw_sheet, file_id
from cutline.metrics.core.arrays import Ints
from cutline.metrics.core.score import Score
from cutline.metrics.errors import InputError
from cutline.readers import Table, read_table
from cutline.readers import vocabulary as known
from cutline.readers.roles import sheets
from cutline.readers.roles.evidence import is_output
from cutline.readers.vocabulary import says
from cutline.ui.state import arrivals
from cutline.ui.state.session import Session

from . import cards, component

_KEY, _DRAWN = "sheets", "sheet_drawn"

_MOST_CHOICES, _MOST_ROWS = 9, 20_000
_YES_OR_NO = [
    {"value": "1", "text": "Yes, positive", "key": "Y"},
    {"value": "0", "text": "No, negative", "key": "N"},
]


@dataclass(frozen=True)
class Unlabelled:
    """A file to draw from by a `score`, with any `label` so far, of which `classes` are known."""

    dataset: Dataset
    table: Table
    score: str
    label: str | None = None
    classes: tuple[str, ...] = ()
    low_is_positive: bool = False
    threshold: float | None = None

    @property
    def id(self) -> str:
        return file_id(self.table, self.score, self.label, self.low_is_positive)


def show(state: Session, file: Unlabelled | None = None) -> None:
    """Show any sheets that the browser keeps, after the offer to draw one from the `file`."""
    at_hand = file and file.id
    drawn = st.session_state.get(_DRAWN)
    if drawn and drawn[0] != at_hand:
        drawn = st.session_state[_DRAWN] = None
    if file is not None and drawn is None:
        cases = min(USUAL_LABELS, len(file.table))
        offer = f"Label {cases:,} cases to estimate precision and recall"
        st.button(offer, type="primary", on_click=_draw, args=(state, file))

    def hear() -> None:
        message = st.session_state[_KEY].get("sheet")
        if not isinstance(message, dict):
            return
        content, is_at_hand = (
            str(message.get("csv")).encode(errors="replace"),
            message.get("id") == at_hand,
        )
        if message.get("wish") == "forget":
            st.session_state[_DRAWN] = None
        elif message.get("wish") == "more" and file is not None and is_at_hand:
            _draw(state, file, content)
        else:
            threshold = file.threshold if file and is_at_hand else None
            name = str(message.get("name"))[:200]
            arrivals.receive_sheet(state, name, content, threshold, is_of_this_file=is_at_hand)

    mounted = st.components.v2.component(
        "cutline_sheets",
        html='<div class="cl-sheets">\n</div>',
        css=component.styles(),
        js=component.script("labelling_component"),
        isolate_styles=False,
    )
    data = {
        "drawn": drawn and drawn[2],
        "atHand": at_hand,
        "opening": f"{at_hand} {drawn and drawn[1]}",
    }
    mounted(
        key=_KEY,
        data=data | {"code": component.code_of("labelling/sheets")},
        on_sheet_change=hear,
    )


def _draw(state: Session, file: Unlabelled, earlier: bytes | None = None) -> None:
    try:
        sheet = draw_sheet(
            file.table,
            score=file.score,
            label=file.label,
            low_is_positive=file.low_is_positive,
            earlier=None if earlier is None else read_table(earlier),
        )
        if len(sheet.rows) > _MOST_ROWS:
            raise InputError("It has too many labels already for a browser. Use cutline sample.")
        st.session_state[_DRAWN] = file.id, secrets.token_hex(4), _for_the_browser(file, sheet)
    except InputError as error:
        state.problem = f"No sample was drawn. {error}"


def _follows(scores: "pd.Series[float]", codes: Ints) -> bool:
    """Return whether a column of few values only cuts the scores into ranges."""
    ranges = scores.groupby(codes).agg(["min", "max"]).sort_values("min").to_numpy()
    return 1 < len(ranges) <= len(codes) / 5 and bool(np.all(ranges[1:, 0] >= ranges[:-1, 1]))


def _for_the_browser(file: Unlabelled, sheet: Sheet) -> dict[str, Any]:
    rows, table = sheet.rows.astype("string").fillna(""), file.table
    names, pictures = list(rows.columns), Pictures(file.dataset, table)
    # Whatever a model wrote would sway the one who labels.
    told = [c for c in table.columns.values() if c.name in names[1:] and c.name != file.score]
    told = [
        c
        for c in told
        if not (is_output(c) or c.is_probability or says(c.name, known.DERIVED | known.MODEL))
    ]
    scores = pd.Series(
        table.find(file.score, "score").numbers.values[
            places := table.row_numbers.searchsorted(sheet.rows.index)
        ]
    )
    told = [c for c in told if not _follows(scores, c.codes[places])]
    prose = [c.name for c in told if c.name in cards.prose_columns(table)]
    facts = [c.name for c in told if c.name not in (*prose, *table.images)]
    drawn = [at for at, name in enumerate(rows[sheets.STRATUM]) if name.startswith("band")]
    numbers = sheet.rows[sheets.ROW].tolist()
    classes = file.classes if file.classes[1:] else sheet.classes
    if len(classes) > _MOST_CHOICES:
        raise InputError(f"The page has keys for {_MOST_CHOICES} classes. Use cutline sample.")
    choices = [{"value": name, "text": name, "key": str(at)} for at, name in enumerate(classes, 1)]
    return {
        "id": file.id,
        "name": f"{PurePath(file.dataset.provenance.name).stem}_labels.csv",
        "summary": " ".join([sheet.summary, *(n.message for n in sheet.notes if n.warning)]),
        "columns": names,
        "rows": rows.to_numpy().tolist(),
        "prose": [*map(names.index, prose)],
        "shown": [*map(names.index, facts or ([] if prose or pictures.column else [sheets.ROW]))],
        "toLabel": drawn,
        "pictures": {at: pictures.address(numbers[at]) for at in drawn if pictures.column},
        "choices": choices or _YES_OR_NO,
    }


def offer_for_results(state: Session) -> None:
    """Offer to label, where the results in force cannot tell for lack of labels."""
    results, data = state.results, state.results.predictions
    if not results.binary or results.family or data.table.get(sheets.STRATUM):
        return
    rows, is_unchecked = state.result.scored, bool(results.unchecked_notes)
    if rows.selection is not None or is_unchecked or len(data.unlabelled) > results.cases:
        # Negatives that were never checked are no labels to keep.
        label = "" if is_unchecked else data.roles.label
        offer_for_score(state, state.dataset, data.table, rows.score, label)


def offer_for_score(
    state: Session, dataset: Dataset, table: Table, score: Score, label: str | None = None
) -> None:
    """Offer to label by a known model's score, if that is one column of the table."""
    if len(score.parts) == 1 and score.positive is not None and table.get(score.parts[0]):
        is_low = score.low_is_positive != (score.kind in ("one_minus", "negative"))
        classes = tuple(sorted(score.classes, key=lambda name: name != score.positive))
        show(state, Unlabelled(dataset, table, score.parts[0], label, classes, is_low))
