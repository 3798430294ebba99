"""What a document is made of. Each front end renders these, and leaves out what it cannot show."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, TypeAlias

from cutline.metrics.errors import Note
from cutline.metrics.metric import Estimates

from .text.tables import TextTable
from .text.tiles import Tile

if TYPE_CHECKING:
    from cutline.metrics.plots.style import Chart


@dataclass(frozen=True)
class Caption:
    """Small print on how to read something. A plain `str` is a paragraph."""

    text: str


@dataclass(frozen=True)
class ToCopy:
    """A paragraph to paste elsewhere."""

    text: str


@dataclass(frozen=True)
class Points:
    items: Sequence[str]


@dataclass(frozen=True)
class MetricTable:
    estimates: Estimates
    currency: str = ""


@dataclass(frozen=True)
class Figure:
    """A chart, drawn only where it is shown. One that says `how` to read it gets a frame.

    `key` is its name in `cutline plot`. Its `note` stands under it on paper.
    """

    key: str
    title: str
    draw: Callable[[], "Chart"]
    height: int = 340
    how: str = ""
    note: str = ""

    def on_paper(self) -> "Chart":
        return self.draw().with_note(self.note)


@dataclass(frozen=True)
class Tiles:
    """A few figures in large type, which a table elsewhere in the document has too."""

    tiles: Sequence[Tile]


@dataclass(frozen=True)
class LiveView:
    """A module of live/assets. `still` takes its place where no script runs."""

    module: str
    still: "Blocks" = ()
    shows_costs: bool = False


@dataclass(frozen=True)
class Slot:
    """The place of a page's own controls."""

    name: str


@dataclass(frozen=True)
class Columns:
    """Blocks side by side, where there is room."""

    widths: Sequence[int]
    columns: Sequence["Blocks"]


@dataclass(frozen=True)
class Details:
    """Blocks that a page folds away. One that `has_rows` is filled only once it is open."""

    title: str
    blocks: "Blocks"
    has_rows: bool = False


Leaf: TypeAlias = (
    str
    | Caption
    | ToCopy
    | Note
    | Points
    | TextTable
    | MetricTable
    | Figure
    | Tiles
    | LiveView
    | Slot
)
Block: TypeAlias = Leaf | Columns | Details
# A generator is worked out as it is shown. None and "" stand for nothing.
Blocks: TypeAlias = Iterable[Block | None]


@dataclass(frozen=True)
class Section:
    """A part of a document. The first sentence of any `answer` is its finding.

    `key` names it for styles and links. A terminal leaves out one that `is_slow`, and a page
    works out one that `is_folded` only when it is opened.
    """

    title: str
    blocks: Blocks = ()
    answer: Sequence[str] = ()
    key: str = ""
    is_slow: bool = False
    is_folded: bool = False


def leaves(blocks: Blocks) -> Iterator[Leaf]:
    """Yield the blocks in reading order, without their layout."""
    for block in filter(None, blocks):
        if isinstance(block, Columns):
            for column in block.columns:
                yield from leaves(column)
        elif isinstance(block, Details):
            yield from leaves(block.blocks)
        else:
            yield block


def joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
