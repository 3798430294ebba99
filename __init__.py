"""Cutline judges a classifier from its predictions.

It offers the names of `cutline.metrics`, and `show` and `classifier`, each imported on first use.
"""

from importlib import import_module

_FOR_NOTEBOOKS = ("View", "classifier", "show")


def __getattr__(name: str) -> object:
    metrics = import_module(".metrics", __name__)
    if name in _FOR_NOTEBOOKS:
        return getattr(import_module(".notebook.calls", __name__), name)
    if name in metrics.__all__:
        return getattr(metrics, name)
    if name in ("__all__", "metrics"):
        return metrics if name == "metrics" else [*metrics.__all__, *_FOR_NOTEBOOKS]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), "metrics", *import_module(__name__).__all__})
