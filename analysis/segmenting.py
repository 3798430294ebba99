"""The columns that a Spec splits the cases by, and the segment that each is measured from."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from cutline.metrics.core.labels import class_key
from cutline.metrics.core.levels import Levels, crossed
from cutline.metrics.errors import InputError, quote, quote_all
from cutline.metrics.segmentation.segments import Segment
from cutline.readers.roles.cases import Cases
from cutline.readers.roles.segment_columns import levels_in

from .spec import Spec


@dataclass(frozen=True)
class Split:
    """A column, perhaps crossed with another. Each has its say on whether numbers are names."""

    columns: tuple[tuple[str, bool | None], ...]

    @classmethod
    def of(cls, data: Cases, spec: Spec, column: str, cross: str | None = None) -> "Split":
        said = {data.table.find(name, "as_amounts").name: False for name in spec.as_amounts}
        said |= {data.table.find(name, "as_names").name: True for name in spec.as_names}
        names = [data.table.find(column, "segment").name]
        names += [] if cross is None else [data.table.find(cross, "cross").name]
        return cls(tuple((name, said.get(name)) for name in dict.fromkeys(names)))

    @property
    def name(self) -> str:
        names = [name for name, _ in self.columns]
        return crossed(*names) if len(names) > 1 else names[0]

    def levels(self, data: Cases) -> Levels:
        first, *others = (data.levels(*each) for each in self.columns)
        return first.crossed(others[0]) if others else first


def asked_columns(data: Cases, spec: Spec) -> list[str]:
    """Return the columns to split by. Naming a reference asks for its column too."""
    named = [data.table.find(column, "reference").name for column, _ in spec.references]
    cross = None if spec.cross is None else data.table.find(spec.cross, "cross").name
    asked = [data.table.find(column, "segment").name for column in spec.segments]
    return list(dict.fromkeys(asked or [name for name in named if name != cross]))


def wished_reference(data: Cases, spec: Spec, split: Split) -> list[str | None]:
    """Return the segment that was named as the reference, for each of the split's columns.

    One that a filter has left out is None for as long as that lasts.
    """
    named = {data.table.find(column, "reference").name: value for column, value in spec.references}
    found: list[str | None] = []
    for column, as_names in split.columns:
        if column not in named:
            found.append(None)
            continue
        names = data.levels(column, as_names).names
        alike = _spelled_like(named[column], names)
        if alike is None and not _is_in_file(data, column, as_names, named[column]):
            raise InputError(
                f"{quote(column)} has no segment {quote(named[column])} to use as the reference.",
                option="reference",
                context=f"Choose one of {quote_all(names)}.",
            )
        found.append(alike)
    return found


def _spelled_like(value: str, names: Sequence[str]) -> str | None:
    return next((name for name in names if class_key(name) == class_key(value)), None)


def _is_in_file(data: Cases, column: str, as_names: bool | None, value: str) -> bool:
    whole = levels_in(data.table.columns[column], np.arange(len(data.table)), as_names)
    return _spelled_like(value, whole.names) is not None


def reference_among(segments: Sequence[Segment], wished: Sequence[str | None]) -> Segment:
    """Return the largest segment that fits what was named and has enough of both classes."""

    def fit(value: str) -> int:
        if len(wished) == 1:
            return value == wished[0]
        first, second = wished
        starts = first is not None and value.startswith(crossed(first, ""))
        return starts + (second is not None and value.endswith(crossed("", second)))

    return max(segments, key=lambda each: (fit(each.value), not each.too_small, each.rows))
