"""The migration of a saved analysis from format version 1."""

from dataclasses import dataclass

from cutline.metrics.core.score import Kind, Pairs, Scale

from .spec import Spec


@dataclass(frozen=True)
class RuleOfVersion1:
    """A rule that named its columns, which the settings name too."""

    kind: Kind
    columns: tuple[str, ...] = ()
    answer: str | None = None
    scale: Scale | None = None
    classes: tuple[str, ...] = ()
    where: Pairs = ()

    def places(self, spec: Spec, model: int) -> tuple[tuple[tuple[int, ...], ...], int | None]:
        """Return where the columns and the answer stand in the settings of the `model`-th rule."""

        def place(name: str, names: tuple[str, ...] | None, otherwise: int) -> int:
            return names.index(name) if names and name in names else otherwise

        # Where the settings were edited, the column in the same place is meant.
        first = 0 if self.where else model * len(self.columns)
        columns = tuple((place(c, spec.scores, first + at),) for at, c in enumerate(self.columns))
        answer = None if self.answer is None else place(self.answer, spec.predictions, model)
        return columns, answer
