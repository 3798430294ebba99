"""The report: one HTML file that holds aggregates only, and needs no network and no Python."""

from .command import Source
from .page import render

__all__ = ["Source", "render"]
