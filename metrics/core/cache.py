"""Results kept on their object. No lock is held while one is worked out."""

import functools
import threading
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, Concatenate, ParamSpec, TypeVar

from cachetools import LRUCache

Owner = TypeVar("Owner")
Result = TypeVar("Result")
Arguments = ParamSpec("Arguments")
_KEPT = 3
_lock = threading.Lock()


class cached_property(functools.cached_property[Result]):  # noqa: TID251
    """Python 3.11's own has one lock for all instances, so one visitor would wait for another."""

    def __init__(self, method: Callable[[Any], Result]) -> None:
        super().__init__(method)
        self.lock = nullcontext()


def cached(
    method: Callable[Concatenate[Owner, Arguments], Result],
) -> Callable[Concatenate[Owner, Arguments], Result]:
    """Unlike functools.lru_cache, this keeps no object, and so no user's rows, alive."""

    @functools.wraps(method)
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
