"""Cutline judges a classifier from its predictions. It offers the names of `cutline.metrics`."""

from importlib import import_module


def __getattr__(name: str) -> object:
    metrics = import_module(".metrics", __name__)
    if name == "metrics":
        return metrics
    if name == "__all__" or name in metrics.__all__:
        return getattr(metrics, name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), "metrics", *import_module(".metrics", __name__).__all__})
