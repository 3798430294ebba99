"""The memory that an object really holds in arrays and bytes, with what is shared counted once."""

import gc

import numpy as np
import pyarrow as pa

_OWN = __name__.partition(".")[0]
_CONTAINERS = (dict, list, tuple, set, frozenset)


def footprint(root: object) -> int:
    """
    >>> scores = np.zeros(1000)
    >>> footprint({"all": scores, "some": [scores[:10], b"abc"]})
    8003
    """
    sizes: dict[int, int] = {}
    seen, waiting = {id(root): root}, [root]
    while waiting:
        each = waiting.pop()
        if isinstance(each, bytes):
            sizes[id(each)] = len(each)
        elif isinstance(each, np.ndarray):
            whole = each.base if isinstance(each.base, np.ndarray) else each
            sizes[whole.ctypes.data] = whole.nbytes
        elif isinstance(each, pa.Table):
            sizes.update(map(_place_and_size, each.columns))
        elif isinstance(each, pa.Array | pa.ChunkedArray):
            sizes.update([_place_and_size(each)])
        elif isinstance(each, _CONTAINERS) or _holds_data(type(each)):
            held = (part for part in gc.get_referents(each) if type(part) is not str)
            parts = {id(part): part for part in held if id(part) not in seen}
            seen |= parts
            waiting += parts.values()
    return sum(sizes.values())


def _holds_data(kind: type) -> bool:
    return kind.__module__.partition(".")[0] in (_OWN, "cachetools")


def _place_and_size(cells: pa.Array | pa.ChunkedArray) -> tuple[int, int]:
    chunks = cells.chunks if isinstance(cells, pa.ChunkedArray) else [cells]
    last = chunks[0].buffers()[-1] if chunks else None
    return id(cells) if last is None else last.address, cells.get_total_buffer_size()
