"""From the flags to an analysis and its settings."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from demos import DEMOS
from metrics import Costs
from metrics.analysis import Analysis
from metrics.class_analysis import ClassAnalysis, analyse
from metrics.confusion import OUTCOMES
from metrics.decision import Goal
from metrics.errors import InputError, quote, quote_all
from metrics.io import Roles, Table, join_truth, prepare, read_table
from metrics.settings import PRESETS, Scenario, Settings, read_cost
from metrics.text.terms import PLAIN_WORDS
from metrics.warehouse.files import count_file, is_beyond_memory

_LIMITS = ("max_flagged", "min_recall", "min_precision")
_BINARY_ONLY = ("top", "optimize", "prevalence", "volume", "segment", "preset")


def read_settings(options: Namespace) -> Settings:
    if options.preset not in (None, *PRESETS):
        raise InputError(
            f"There is no such preset. Choose one of {quote_all(PRESETS)}.", option="preset"
        )
    preset = PRESETS.get(options.preset)
    typed = {cell: getattr(options, f"cost_{cell}") for cell in OUTCOMES}
    prices = {str(c): read_cost(text, f"cost_{c}") for c, text in typed.items() if text is not None}
    costs = replace(preset.costs if preset else Costs(), **prices) if preset or prices else None
    limits = {name: getattr(options, name) for name in _LIMITS}
    if options.optimize is None and any(limit is not None for limit in limits.values()):
        raise InputError("Limits apply to a search. Say what to search for.", option="optimize")
    words = {
        "case": options.case_word,
        "positive": options.positive_word,
        "action": options.action_word,
        "currency": options.currency,
    }
    return Settings(
        threshold=options.threshold,
        top=options.top,
        goal=None if options.optimize is None else Goal(options.optimize.lower(), **limits),
        scenario=Scenario(costs, options.prevalence, options.volume),
        words=replace(
            preset.words if preset else PLAIN_WORDS, **{k: w for k, w in words.items() if w}
        ),
        segments=tuple(options.segment),
        logits=options.logits,
    )


def load(options: Namespace, settings: Settings) -> Analysis | ClassAnalysis:
    roles, path = _roles(options, settings), options.file
    if options.demo is not None:
        if options.demo not in DEMOS:
            raise InputError(
                f"There is no demo {quote(options.demo)}. Choose one of {quote_all(DEMOS)}."
            )
        demo = DEMOS[options.demo]
        given = {role: value for role, value in vars(roles).items() if value not in (None, ())}
        # The demo's classes and score columns belong to its own column of truth.
        is_own_truth = roles.label in (None, demo.roles.label) and not roles.predictions
        roles, path = replace(demo.roles, **given) if is_own_truth else roles, demo.path
    if options.key is not None and options.labels_from is None:
        raise InputError("A key joins two files. Name the second.", option="labels_from")
    if options.labels_from is None and is_beyond_memory(path):
        table, roles = count_file(path, roles, [*settings.segments, *roles.reserved])
    else:
        table = _read(path, options)
    analysis = analyse(prepare(table, roles))
    asked = settings.scenario.costs or any(
        getattr(options, n) not in (None, []) for n in _BINARY_ONLY
    )
    if isinstance(analysis, ClassAnalysis) and asked:
        raise InputError(
            "Costs, searches, what-ifs and segments judge one class against the rest. "
            f"Choose one of {quote_all(analysis.predictions.classes, 12)}.",
            option="positive",
        )
    return analysis


def _read(path: str | Path, options: Namespace) -> Table:
    table = read_table(path, encoding=options.encoding, sheet=options.sheet)
    if options.labels_from is None:
        return table
    truth = read_table(options.labels_from, encoding=options.encoding)
    return join_truth(table, truth, options.key)


def _roles(options: Namespace, settings: Settings) -> Roles:
    return Roles(
        label=options.label,
        scores=tuple(options.score) or None,
        predictions=tuple(options.prediction) or None,
        positive=options.positive,
        scores_for=options.scores_for,
        count=options.count,
        weight=options.weight,
        cutoff=options.cutoff,
        reserved=settings.scenario.cost_columns,
        only=options.only,
    )
