"""The saved analysis: its format, and opening one. It may come from anyone, so it is only data."""

import json
import re
from dataclasses import dataclass, fields
from importlib.metadata import version
from typing import Annotated, Any

import msgspec

from cutline.metrics.core.cache import cached_property
from cutline.metrics.core.score import Kind, Pairs, Scale
from cutline.metrics.errors import InputError, quote

from .label_thresholds import OF_THE_OPEN_LABEL, as_keys, in_overview, opened
from .parameters import goal_of
from .saved_version_1 import RuleOfVersion1
from .spec import OPTIONS, Spec

FORMAT = "cutline-analysis"
FORMAT_VERSION = 2
MOST_BYTES = 8_000_000
# A report carries its analysis ahead of its scripts, so that only its start need be read.
MOST_READ = 2 * MOST_BYTES

_MARK = re.compile(rf'"format"\s*:\s*"{FORMAT}"')
_IN_REPORT = re.compile(rf'<script type="application/json" id="{FORMAT}">([^<]*)</script>')
_REMEDY = "Save it again, or ask its sender for another copy."
_Place = Annotated[int, msgspec.Meta(ge=0)]
_Amount = Annotated[float, msgspec.Meta(ge=0)]


class _Record(msgspec.Struct, frozen=True, omit_defaults=True):
    """A later release may add keys to these without a new version, so unknown ones are skipped."""


class Data(_Record, frozen=True):
    """The data that the analysis was saved from. Its names are shown, and never opened."""

    name: str
    cases: Annotated[int, msgspec.Meta(ge=0)]
    fingerprint: str
    labels_from: str | None = None
    # A few hashes of an id and a score, by which a later file is seen to hold these rows.
    marks: tuple[Annotated[int, msgspec.Meta(ge=0, le=2**53)], ...] = ()
    # The cases and the fingerprint of the last later file that it was saved on.
    latest: tuple[int, str] | None = None


class Counts(_Record, frozen=True):
    tp: _Amount
    fp: _Amount
    fn: _Amount
    tn: _Amount


class Measured(_Record, frozen=True):
    value: float
    se: _Amount | None = None


class SavedScore(_Record, frozen=True):
    """A `Score`, with its columns as places in the settings, which alone name them.

    Each of the `columns` is a sum of some. Where models are stacked, it is for the rows that have
    the values in `where`. It holds for the `positive` and `scores_for` that it was made under.
    """

    kind: Kind
    columns: tuple[tuple[_Place, ...], ...] = ()
    answer: _Place | None = None
    scale: Scale | None = None
    classes: tuple[str, ...] = ()
    where: Pairs = ()
    positive: str | None = None
    scores_for: str | None = None

    @property
    def is_one_column(self) -> bool:
        return self.positive is not None and [*map(len, self.columns)] == [1]


class Written(_Record, frozen=True):
    """How the file wrote the rule's cells, which code for the same table has to follow.

    `origins` has the header, and the part of a cell, of a column that is not there by its name.
    `spellings` are a column's ways to write a class or a filter's value. With `exact_singles`,
    the scores were 32-bit numbers that had been written out with all their 64-bit digits.
    The columns `in_percent` are so by their header.
    """

    origins: dict[str, tuple[str, str]] = {}
    spellings: dict[str, tuple[str, ...]] = {}
    exact_singles: bool = False
    in_percent: tuple[str, ...] = ()


PLAINLY_WRITTEN, NO_REVIEWS = Written(), (0.0, 0.0)


class Reference(_Record, frozen=True):
    """What a model did on the cases that were really seen, for later ones to be held against.

    Under weights, `effective_counts` are the sample sizes that the counts rest on. Under weights
    or groups, `sizes` are the independent cases behind each rate. `in_unit_range` says whether
    every score lay within 0 and 1, and `score_quantiles` show their scale. The counts are
    those after the reviews from `review_from`, which took the positives and negatives `reviewed`.
    """

    model: str
    counted_at: float | None
    counts: Counts
    effective_counts: Counts | None = None
    roc_auc: Measured | None = None
    cost: Measured | None = None
    sizes: dict[str, _Amount] | None = None
    score: SavedScore | None = None
    in_unit_range: bool | None = None
    review_from: float | None = None
    reviewed: tuple[_Amount, _Amount] = NO_REVIEWS
    written: Written = PLAINLY_WRITTEN
    # Whether the labels that were missing depended on the score.
    is_selective: bool = False
    score_quantiles: tuple[float, float, float, float, float] | None = None
    # Of several labels, each has a reference of its own.
    label: str | None = None

    @property
    def share_flagged(self) -> float:
        """The share of the cases that reached the threshold."""
        total = sum(msgspec.structs.astuple(self.counts))
        return (self.counts.tp + self.counts.fp - self.reviewed[0]) / total if total else 0.0

    @property
    def size(self) -> float:
        """The number of independent cases behind that share."""
        total: float = sum(msgspec.structs.astuple(self.counts))
        return (self.sizes or {}).get("share_flagged", total)


class _ReferenceOfVersion1(Reference, frozen=True):
    rule: RuleOfVersion1 | None = None

    def migrated(self, spec: Spec, model: int) -> Reference:
        own = {name: getattr(self, name) for name in Reference.__struct_fields__}
        if (rule := self.rule) is not None:
            columns, answer = rule.places(spec, model)
            as_saved = rule.scale, rule.classes, rule.where
            sides = spec.positive, spec.scores_for
            own["score"] = SavedScore(rule.kind, columns, answer, *as_saved, *sides)
        return Reference(**own)


@dataclass(frozen=True)
class SavedAnalysis:
    spec: Spec
    data: Data
    reference: tuple[Reference, ...]

    def __hash__(self) -> int:
        return hash(self.data)

    @cached_property
    def labels(self) -> dict[str, tuple[Reference, ...]]:
        """Each label's references, if there are several labels."""
        found: dict[str, tuple[Reference, ...]] = {}
        for each in self.reference:
            if each.label is not None:
                found[each.label] = (*found.get(each.label, ()), each)
        return found

    @cached_property
    def models(self) -> list[str]:
        return list(dict.fromkeys(each.model for each in self.reference))

    def of_label(self, label: str) -> "SavedAnalysis":
        """Return one of several labels as an analysis of its own."""
        own = opened if label == self.spec.positive else in_overview
        return SavedAnalysis(
            own(self.spec, label, self.models), self.data, self.labels.get(label, ())
        )

    @property
    def with_each_threshold(self) -> Spec:
        """The Spec with each label's threshold apart, so that another label can be opened."""
        cuts: dict[str, dict[str, float]] = {}
        for label, references in self.labels.items():
            own = self.of_label(label).spec
            # A cut of the expected gain is none of the scores.
            for each in references if own.rank_by == "score" else ():
                if (at := dict(own.model_thresholds).get(each.model, own.threshold)) is not None:
                    cuts.setdefault(each.model, {})[label] = at
        spec = self.spec.without("threshold", "model_thresholds", *OF_THE_OPEN_LABEL)
        return spec.replace(label_thresholds=tuple(as_keys(cuts).items()))

    def to_dict(self) -> dict[str, Any]:
        settings = _Settings(
            **{name: getattr(self.spec, name) for name in _Settings.__struct_fields__}
        )
        document = _Document(FORMAT, FORMAT_VERSION, settings, self.data, self.reference)
        return dict(msgspec.to_builtins(document))

    def to_bytes(self) -> bytes:
        text = json.dumps(self.to_dict(), indent=2, ensure_ascii=False, allow_nan=False)
        return f"{text}\n".encode(errors="replace")


# An unknown setting is refused, since to skip it would be to run another analysis unawares.
_Settings = msgspec.defstruct(
    "Settings",
    [(f.name, f.type, f.default) for f in fields(Spec) if not OPTIONS[f.name].searches],
    omit_defaults=True,
    forbid_unknown_fields=True,
)


class _Head(_Record, frozen=True):
    format_version: Annotated[int, msgspec.Meta(ge=1)]


class _Document(_Record, frozen=True):
    format: str
    format_version: int
    settings: _Settings  # type: ignore[valid-type]
    data: Data
    reference: tuple[Reference, ...]


class _ReferencesOfVersion1(_Record, frozen=True):
    reference: tuple[_ReferenceOfVersion1, ...]


def is_report(content: bytes) -> bool:
    return bool(_IN_REPORT.search(_start(content)))


def is_analysis(content: bytes) -> bool:
    """Return whether a file claims to be a saved analysis or to carry one, even if damaged."""
    start = _start(content)
    return start.lstrip().startswith(("{", "<")) and bool(_MARK.search(start))


def open_analysis(content: bytes) -> SavedAnalysis:
    """Open a saved analysis or a report from its first MOST_READ bytes."""
    if not is_analysis(content):
        raise InputError(
            "It is not a saved analysis, or a report that carries one. "
            "Make one with Save in the dashboard, or with --save."
        )
    carried = _IN_REPORT.search(text := _start(content))
    if carried is None and len(content) > MOST_BYTES:
        raise InputError(
            f"It is larger than the {MOST_BYTES / 1e6:g} MB that a saved analysis can be. {_REMEDY}"
        )
    try:
        return _decode(carried[1] if carried else text)
    except (msgspec.DecodeError, RecursionError) as error:
        if "unknown field" in str(error):
            raise InputError(
                f"It has a setting that this Cutline does not know: {quote(error, 200)}. "
                "Upgrade Cutline if a later release saved it, or else correct the setting."
            ) from error
        raise InputError(f"It is damaged: {quote(error, 200)}. {_REMEDY}") from error


def _decode(text: str) -> SavedAnalysis:
    if (found := msgspec.json.decode(text, type=_Head).format_version) > FORMAT_VERSION:
        raise InputError(
            f"It was saved by a later release, in format version {found}, and Cutline "
            f"{version('cutline')} reads up to version {FORMAT_VERSION}. Upgrade Cutline."
        )
    document = msgspec.json.decode(text, type=_Document)
    spec = Spec(**msgspec.structs.asdict(document.settings))
    if found == 1:
        old = msgspec.json.decode(text, type=_ReferencesOfVersion1).reference
        references = tuple(each.migrated(spec, model) for model, each in enumerate(old))
        # Without its cost, a cut for reviews was not in force.
        spec = spec if goal_of(spec).cost_review is not None else spec.without("review_from")
        return _following_edits(spec, document.data, references)
    return _following_edits(spec, document.data, document.reference)


def _following_edits(spec: Spec, data: Data, references: tuple[Reference, ...]) -> SavedAnalysis:
    """Rename each model that is named after its column, as the settings now name that."""
    scores, names = spec.scores or (), {each.model: each.model for each in references}
    for each in () if spec.labels else references:
        is_named = (own := each.score) is not None and own.is_one_column and not own.where
        if own and is_named and each.model not in scores and own.columns[0][0] < len(scores):
            names[each.model] = scores[own.columns[0][0]]
    if len({*names.values()}) < len(names) or all(old == new for old, new in names.items()):
        return SavedAnalysis(spec, data, references)
    renamed = tuple(msgspec.structs.replace(each, model=names[each.model]) for each in references)
    return SavedAnalysis(
        spec.with_models_renamed({name: name for name in scores} | names), data, renamed
    )


def _start(content: bytes) -> str:
    # An editor may have saved it with a byte-order mark, or as UTF-16.
    return content[:MOST_READ].decode(json.detect_encoding(content[:4]), errors="replace")
