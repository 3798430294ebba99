"""Working on a long column a chunk at a time: side by side, or to spare a copy."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa

from cutline.metrics.core.arrays import Bools, Ints

_WORTH_THREADS, _WORTH_SPARING, _FEW_ROWS = 50_000, 2**20, 10


def map_chunks(cells: pa.ChunkedArray, work: Callable[[pa.Array], pa.Array]) -> pa.ChunkedArray:
    if cells.num_chunks <= 1 or len(cells) < _WORTH_THREADS:
        return pa.chunked_array([work(cells.combine_chunks())])
    with ThreadPoolExecutor(pa.cpu_count()) as pool:
        return pa.chunked_array(list(pool.map(work, cells.chunks)))


def take_rows(cells: pa.ChunkedArray, rows: Ints) -> pa.ChunkedArray:
    """Return some rows, without first joining the chunks as Arrow's own `take` does."""
    if cells.num_chunks <= 1 or cells.nbytes < _WORTH_SPARING or len(rows) == 0:
        return cells.take(rows)
    order = np.argsort(rows, kind="stable")
    starts = np.cumsum([0, *map(len, cells.chunks)])
    by_chunk = np.split(rows[order], np.searchsorted(rows[order], starts[1:-1]))
    parts = zip(cells.chunks, by_chunk, starts, strict=False)
    rising = pa.concat_arrays([chunk.take(at - start) for chunk, at, start in parts if len(at)])
    return pa.chunked_array([rising.take(np.argsort(order))])


def filter_rows(cells: pa.Table, keep: Bools) -> pa.Table:
    """Return the rows to keep: with no copy, if only a few go."""
    gone = np.flatnonzero(~keep).tolist()
    if len(gone) > _FEW_ROWS:
        return cells.filter(keep)
    runs = zip([-1, *gone], [*gone, len(keep)], strict=True)
    return pa.concat_tables([cells.slice(before + 1, end - before - 1) for before, end in runs])
