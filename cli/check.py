"""`cutline check`."""

import json
import math
from argparse import Namespace
from contextlib import suppress
from dataclasses import asdict

from cutline.metrics.core.score import NOBODY
from cutline.metrics.decision.wording import described
from cutline.metrics.planning import Needed
from cutline.present.blocks import joined
from cutline.present.terminal import format_table
from cutline.present.text import planning, tables
from cutline.present.to_json import notes_of
from cutline.production.requirements import Requirement, estimates_of

from . import writing
from .messages import say, with_notes
from .request import request_of

NOT_MET = 1


def run(flags: Namespace) -> int:
    writing.check_outputs(flags)
    requirements = [Requirement.of(text) for text in flags.require]
    results = request_of(flags).results()
    chosen, notes = results.chosen, results.notes
    if results.spec.model is None and (error := results.set_aside.get(results.names[0])):
        # A gate must not pass on another model than the one that it is for.
        raise error
    estimates = estimates_of(results, chosen.name)
    requirements = [one for each in requirements for one in each.for_each_label(estimates)]
    outcomes = [requirement.against(estimates) for requirement in requirements]
    threshold = (
        chosen.threshold if chosen.observed.has_scores and chosen.has_one_threshold else None
    )
    failed = sum(not outcome.met for outcome in outcomes)
    writing.save_if_asked(flags, results)
    if flags.json:
        result = {
            "format_version": 1,
            "passed": not failed,
            "model": chosen.name,
            "threshold": threshold,
            "flags_nobody": chosen.rule.threshold == NOBODY and chosen.has_one_threshold,
            "review_from": chosen.rule.review_from,
            "rows": results.cases,
            "requirements": [asdict(outcome) for outcome in outcomes],
            "notes": notes_of(notes),
        }
        text = json.dumps(result, indent=2, allow_nan=False)
    else:
        verdict = f"Failed {failed} of {len(outcomes)}" if failed else "Passed"
        opening = (
            f"{verdict}: {described(chosen.rule, chosen.at_cuts)}, on {results.cases:,} cases."
        )
        if failed and all(each.met or each.value is None for each in outcomes):
            opening = opening.replace(verdict, f"Cannot tell on {failed} of {len(outcomes)}", 1)
        if not failed and any(each.sure is None for each in outcomes):
            opening += (
                " The sample is too small to be sure that it would pass on new data. To require "
                "that, add .low or .high to a metric, as in recall.low."
            )
        unsure = (r for r, each in zip(requirements, outcomes, strict=True) if each.sure is None)
        if 0 < (times := max((r.times_to_settle(estimates) for r in unsure), default=0)) < math.inf:
            needed = Needed.like(chosen.observed, times)
            cases = f"{needed.cases:,} cases" if results.positive is None else needed
            opening += f" If the values stay as they are, about {cases} would settle it."
            opening = joined(opening, planning.as_labels(chosen.observed))
        warned = with_notes(opening, (note for note in notes if note.warning))
        text = f"{warned}\n\n{format_table(tables.requirements(outcomes))}"
    # A reader that leaves early, such as `head`, must not turn a failure into a pass.
    with suppress(BrokenPipeError):
        say(text)
    return NOT_MET if failed else 0
