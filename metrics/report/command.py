"""The command that makes the same report again."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..io import Reading, Roles
from ..settings import Settings
from ..text.terms import PLAIN_WORDS


@dataclass(frozen=True)
class Source:
    """Where the rows came from: a `demo`, or a `file` with perhaps another for the `truth`."""

    file: str | None = None
    demo: str | None = None
    truth: str | None = None
    reading: Reading = field(default_factory=Reading)
    title: str = ""
    credit: str = ""


def command(source: Source, roles: Roles, settings: Settings, model: str | None) -> str:
    words = ["cutline", "report"]
    if source.file is not None:
        words.append(f"./{source.file}" if source.file.startswith("-") else source.file)
    for flag, value in _flags(source, roles, settings, model):
        text = repr(value).removesuffix(".0") if isinstance(value, float) else str(value)
        if value is not None:
            words += [f"--{flag}={text}"] if text.startswith("-") else [f"--{flag}", text]
    return shlex.join([*words, *["--logits"] * settings.logits, "-o", "report.html"])


def _flags(
    source: Source, roles: Roles, settings: Settings, model: str | None
) -> Iterator[tuple[str, object]]:
    reading, goal, scenario = source.reading, settings.goal, settings.scenario
    yield from {"demo": source.demo, "labels-from": source.truth, "key": reading.key}.items()
    yield from {"encoding": reading.encoding, "sheet": reading.sheet, "label": roles.label}.items()
    yield from (("score", name) for name in roles.scores or ())
    yield from (("prediction", name) for name in roles.predictions or ())
    for role in ("positive", "scores_for", "count", "weight", "cutoff"):
        yield role.replace("_", "-"), getattr(roles, role)
    yield "only", roles.only and "=".join(roles.only)
    yield from {"model": model, "threshold": settings.threshold, "top": settings.top}.items()
    if goal is not None:
        yield from {"optimize": goal.objective, "max-flagged": goal.max_flagged}.items()
        yield from {"min-recall": goal.min_recall, "min-precision": goal.min_precision}.items()
    if scenario.costs is not None:
        prices = vars(scenario.costs).items()
        yield from ((f"cost-{cell}", price) for cell, price in prices if price or cell == "fn")
    yield from {"prevalence": scenario.prevalence, "volume": scenario.volume}.items()
    yield from (("segment", name) for name in settings.segments)
    for name, word in vars(settings.words).items():
        if word != getattr(PLAIN_WORDS, name):
            yield name if name == "currency" else f"{name}-word", word
