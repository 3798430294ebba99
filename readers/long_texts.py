"""A long text that many rows repeat, such as a prompt, is held once. Its cells hold its start."""

import hashlib
from collections.abc import Mapping, Sequence

import pyarrow as pa
import pyarrow.compute as pc

LONG = 200
_START = 60
# More than this is not spelled out again, even for a download.
_MOST_RESTORED = 100_000_000


def shorten_texts(texts: pa.Array, full_texts: dict[str, str]) -> pa.Array:
    """Return the texts with each long one in short. Those are added to `full_texts`."""

    def short(text: str | None) -> str | None:
        if text is None or len(text) <= LONG:
            return text
        digest = hashlib.sha256(text.encode()).hexdigest()[:12]
        full_texts[start := f"{text[:_START]}… (shortened, {digest})"] = text
        return start

    return pa.array(list(map(short, texts.to_pylist())), texts.type)


def restore_texts(
    columns: Sequence[pa.ChunkedArray], full_texts: Mapping[str, str]
) -> list[pa.ChunkedArray]:
    """Return the cells as they were written, unless that would take too much memory."""
    if not full_texts:
        return list(columns)
    short, full = (pa.array(list(t), pa.large_string()) for t in (full_texts, full_texts.values()))
    places = [pc.index_in(cells, short) if cells.type == full.type else None for cells in columns]
    lengths = pc.binary_length(full)
    sizes = (pc.sum(lengths.take(at)).as_py() or 0 for at in places if at is not None)
    if sum(sizes) > _MOST_RESTORED:
        return list(columns)
    return [
        cells if at is None else pc.coalesce(pc.take(full, at), cells)
        for cells, at in zip(columns, places, strict=True)
    ]
