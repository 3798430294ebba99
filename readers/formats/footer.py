"""Telling the totals and remarks under a table from its last cases."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from cutline.metrics.core.arrays import Ints
from cutline.metrics.core.labels import tidy
from cutline.readers.numbers import MISSING_WORDS, looks_numeric
from cutline.readers.vocabulary import TOTAL

_DEEPEST, _ENOUGH_CELLS = 10, 200


def footer_rows(cells: pa.Table, rows: Ints) -> list[int]:
    """Return the last of the non-blank `rows` that hold a total or a lone remark."""
    footer: list[int] = []
    last = rows[-_DEEPEST:].tolist()
    for place, row in reversed([*enumerate(last)][1:]):
        texts = [(column, column[row].as_py()) for column in cells.columns]
        if not (filled := [(column, text) for column, text in texts if tidy(text)]):
            break
        (column, text), others = filled[0], [text for _, text in filled[1:]]
        is_word = not looks_numeric(text) and tidy(text).casefold() not in MISSING_WORDS
        is_remark = not others and len(texts) > 1 and is_word
        # In a full row, "Overall a fine film" is a case's own text.
        says_total = TOTAL.fullmatch if len(filled) == len(texts) > 2 else TOTAL.match
        is_total = says_total(tidy(text)) and all(map(looks_numeric, others))
        # A class may be called "average"; other rows would then agree.
        if not (is_remark or is_total) or pc.sum(pc.equal(column, text)).as_py() > 1:
            break
        above = [*filter(None, map(tidy, column[: min(row // 2 + 1, _ENOUGH_CELLS)].to_pylist()))]
        # A blank row ends the table, unless there are others higher up.
        is_apart = row - last[0] > place and last[0] - rows[0] == len(rows) - len(last)
        if not TOTAL.fullmatch(tidy(text)) and _could_be_id(tidy(text), above, is_apart):
            break
        footer.insert(0, row)
    return footer


def _could_be_id(text: str, above: list[str], is_apart: bool) -> bool:
    """Return whether the text is a code, or is written as the names above it are."""
    if re.fullmatch(r"[\w./-]*\d[\w./-]*", text):
        return True
    if is_apart or not re.search(r"\w", text) or 2 * sum(map(looks_numeric, above)) >= len(above):
        return False
    if 2 * len(set(above)) <= len(above) + 1:
        return re.sub(r"\d+", "0", text) in {re.sub(r"\d+", "0", cell) for cell in above}
    is_short = text.count(" ") <= 2 * max(cell.count(" ") for cell in above)
    return is_short and (":" not in text or any(":" in cell for cell in above))
