"""Which answers about one file still hold for the next."""

from contextlib import suppress

from cutline.metrics.core.labels import class_key
from cutline.metrics.errors import InputError

from .dataset import Dataset
from .load import load, with_encodings_fitted
from .notes import on_ranking
from .results import Results
from .spec import SETTINGS, Spec


def is_backwards(spec: Spec, dataset: Dataset) -> bool:
    """Return whether the scores go against the direction that an earlier file had."""
    results = _read(spec.replace(low_is_positive=bool(spec.low_is_positive)), dataset)
    scored = [each.observed for each in results.binary] if results else []
    return bool(scored) and all(map(on_ranking, scored))


def without_needless_maps(spec: Spec, dataset: Dataset, earlier: Results) -> Spec:
    """Drop each renaming without which the file is settled, and has the earlier classes."""
    known = {*map(class_key, earlier.predictions.real_classes)}
    for name in ("map_prediction", "map"):
        if (
            spec.labels
            or not getattr(spec, name)
            or (bare := _read(spec.without(name), dataset)) is None
        ):
            continue
        truths = _values(bare, bare.predictions.roles.label or "")
        answers = _values(bare, *bare.predictions.roles.predictions or ())
        strange = truths | answers if name == "map" else answers - truths
        if strange <= known and not _does_better(_read(spec, dataset), bare):
            spec = spec.without(name)
    return spec


def _read(spec: Spec, dataset: Dataset) -> Results | None:
    """Return the results on all the rows, if the file is settled."""
    with suppress(InputError):
        return load(with_encodings_fitted(spec, dataset, spec).without(*SETTINGS), dataset)
    return None


def _values(results: Results, *names: str) -> set[str]:
    columns = filter(None, map(results.predictions.table.get, names))
    return {key for column in columns for key in column.classes.keys}


def _does_better(mapped: Results | None, bare: Results) -> bool:
    """Return whether it scores better. A short file is settled even with its classes exchanged."""
    if mapped is None:
        return False
    classes = (len(each.predictions.real_classes) for each in (mapped, bare))
    right = (each.chosen.estimates["accuracy"].value or 0 for each in (mapped, bare))
    return next(classes) > next(classes) or next(right) > next(right)
