"""The report: one HTML file that holds aggregates only, and needs no network and no Python."""

from report.command import Source
from report.page import render

__all__ = ["Source", "render"]
