"""The live view in a notebook. docs/notebooks.md is the guide."""

from ..production.classifier import classifier
from .showing import show
from .view import View

__all__ = ["View", "classifier", "show"]
