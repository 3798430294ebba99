"""What a tab has chosen. It outlives a refresh, and holds no rows."""

from dataclasses import dataclass, field
from typing import Any

from cutline.analysis.questions import Point
from cutline.analysis.saved import SavedAnalysis
from cutline.analysis.spec import Spec
from cutline.demos import DEFAULT_DEMO


@dataclass(frozen=True)
class Draft:
    """A Spec that is not in force yet. The data in force stays until it is.

    Either it has a `problem`, or it gives the likeliest answer to each of the open `points`.
    The `announcement` is made once it is in force.
    """

    source: str
    spec: Spec
    saved: SavedAnalysis | None
    problem: str = ""
    option: str | None = None
    points: tuple[Point, ...] = ()
    announcement: str = ""
    # The source whose analysis it carries on.
    follows: str | None = None

    def asks(self, *options: str) -> bool:
        return not {self.option, *(point.option for point in self.points)}.isdisjoint(options)


@dataclass(frozen=True)
class Notice:
    """Something that was done for the visitor. It stays until dismissed, or the data changes.

    One that `is_of_last_change` goes with the next change too.
    """

    text: str
    offers_fresh_start: bool = False
    is_of_last_change: bool = False


@dataclass(frozen=True)
class Waiting:
    """A saved analysis whose data has not come. `misfit` says why the file in force will not do."""

    saved: SavedAnalysis
    misfit: str | None = None


@dataclass
class Selection:
    """A tab's choices: the `specs` of each source, and the `saved` analysis that each came from.

    `opened` is the last that came as a file, rather than from an earlier upload.
    `view` holds what changes no number, such as the chart that is showing.
    Of many classes, `left` has the Spec under which each reading of a source was last in view.
    """

    source: str = DEFAULT_DEMO
    specs: dict[str, Spec] = field(default_factory=dict)
    saved: dict[str, SavedAnalysis] = field(default_factory=dict)
    opened: SavedAnalysis | None = None
    draft: Draft | None = None
    waiting: Waiting | None = None
    notice: Notice | None = None
    view: dict[str, Any] = field(default_factory=dict)
    left: dict[tuple[str, Spec], Spec] = field(default_factory=dict)
