"""Results kept on their object. No lock is held while one is worked out."""

import functools
import threading
from collections.abc import Callable
from contextlib import nullcontext
from typing import Any, Concatenate, ParamSpec, TypeVar

import cachetools
from cachetools import LRUCache
from cachetools.keys import methodkey

Owner = TypeVar("Owner")
Result = TypeVar("Result")
Arguments = ParamSpec("Arguments")
_KEPT = 3
_lock = threading.Lock()


class cached_property(functools.cached_property[Result]):  # noqa: TID251
    """A cached property without Python 3.11's lock, which makes all instances wait in turn."""

    def __init__(self, method: Callable[[Any], Result]) -> None:
        super().__init__(method)
        self.lock = nullcontext()


def cached(
    method: Callable[Concatenate[Owner, Arguments], Result],
) -> Callable[Concatenate[Owner, Arguments], Result]:
    """Cache the latest results on the first argument, so that no user's rows are kept alive."""

    @functools.wraps(method)
    def look_up(owner: Owner, /, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        # Not `cachedmethod`, which ties an owner to itself, and so to the next garbage collection.
        results = vars(owner).setdefault(f"_{method.__name__}_results", LRUCache(_KEPT))
        return cachetools.cached(results, methodkey, _lock)(method)(owner, *args, **kwargs)

    return look_up
