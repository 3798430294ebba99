"""Which answers about one file still hold for the next."""

from contextlib import suppress

from ..core.labels import class_key
from ..errors import InputError
from ..text.notes import on_ranking
from ..text.reading import real_classes
from .dataset import Dataset
from .load import load, with_encodings_fitted
from .results import Results
from .spec import SETTINGS, Spec


def is_backwards(spec: Spec, dataset: Dataset) -> bool:
    """Whether the scores go against the direction that an earlier file had."""
    results = _read(spec.but(low_is_positive=bool(spec.low_is_positive)), dataset)
    scored = [each.observed for each in results.binary] if results else []
    return bool(scored) and all(map(on_ranking, scored))


def without_needless_maps(spec: Spec, dataset: Dataset, earlier: Results) -> Spec:
    """A renaming goes if the file has the earlier classes as they are, and is settled without."""
    known = {*map(class_key, real_classes(earlier.predictions))}
    for name in ("map_prediction", "map"):
        if not getattr(spec, name) or (bare := _read(spec.without(name), dataset)) is None:
            continue
        truths = _values(bare, bare.predictions.roles.label or "")
        answers = _values(bare, *bare.predictions.roles.predictions or ())
        strange = truths | answers if name == "map" else answers - truths
        if strange <= known and not _does_better(_read(spec, dataset), bare):
            spec = spec.without(name)
    return spec


def _read(spec: Spec, dataset: Dataset) -> Results | None:
    """Of all the rows, if the file is settled."""
    with suppress(InputError):
        return load(with_encodings_fitted(spec, dataset, spec).without(*SETTINGS), dataset)
    return None


def _values(results: Results, *names: str) -> set[str]:
    columns = filter(None, map(results.predictions.table.get, names))
    return {key for column in columns for key in column.classes.keys}


def _does_better(mapped: Results | None, bare: Results) -> bool:
    """A short file is settled even with its classes exchanged, so that alone is not enough."""
    if mapped is None:
        return False
    classes = (len(real_classes(each.predictions)) for each in (mapped, bare))
    right = (each.chosen.estimates["accuracy"].value or 0 for each in (mapped, bare))
    return next(classes) > next(classes) or next(right) > next(right)
