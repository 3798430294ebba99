"""The command that makes the same report again, and searches for nothing."""

from cutline.analysis.option_text import as_arguments, differences, flag_with, shell_words
from cutline.analysis.resolve import resolve_thresholds
from cutline.analysis.results import Results
from cutline.analysis.spec import DEFAULTS, LIMITS, OPTIONS, Spec


def command(results: Results) -> str:
    named, spec = results.provenance, _to_repeat(results)
    changed = {*differences(spec, DEFAULTS), *differences(spec, named.defaults.as_start_for(spec))}
    words = ["cutline", "report"]
    if named.demo is None:
        words.append(f"./{named.name}" if named.name.startswith("-") else named.name)
    for flag, name in (("demo", named.demo), ("labels-from", named.labels_from)):
        words += [] if name is None else flag_with(flag, name)
    words += as_arguments(spec, [name for name in OPTIONS if name in changed])
    return shell_words([*words, "-o", "report.html"])


def _to_repeat(results: Results) -> Spec:
    """Return the Spec without inferred roles, so that they are inferred and noted again."""
    spec = resolve_thresholds(results)
    if spec.scores is None and results.provenance.defaults.as_start_for(spec).scores:
        spec = spec.replace(scores=results.predictions.roles.scores)
    if results.positive is None:
        return spec.without(*results.options_of_a_part)
    has_limits = any(getattr(spec, name) is not None for name in LIMITS)
    needs_goal = (
        has_limits or results.compare_at == "best" or spec.fold or spec.cost_review is not None
    )
    if not needs_goal and not any(result.decision for result in results.binary):
        return spec.without("aim")
    return spec
