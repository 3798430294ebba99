"""A cache of a function's last few results, kept on its first argument."""

import threading
from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from cachetools import LRUCache

Owner = TypeVar("Owner")
Result = TypeVar("Result")
Arguments = ParamSpec("Arguments")
_KEPT = 3
_lock = threading.Lock()


def cached(
    method: Callable[Concatenate[Owner, Arguments], Result],
) -> Callable[Concatenate[Owner, Arguments], Result]:
    """Unlike functools.lru_cache, this keeps no object, and so no user's rows, alive."""

    @wraps(method)
    def look_up(owner: Owner, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        key = (args, tuple(kwargs.items()))
        with _lock:
            results = owner.__dict__.setdefault(f"_{method.__name__}_results", LRUCache(_KEPT))
            if key in results:
                known: Result = results[key]
                return known
        result = method(owner, *args, **kwargs)
        with _lock:
            results[key] = result
        return result

    return look_up
