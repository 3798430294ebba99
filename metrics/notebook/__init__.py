"""The live view in a notebook. docs/notebooks.md is the guide."""

from .calls import classifier, show
from .view import View

__all__ = ["View", "classifier", "show"]
