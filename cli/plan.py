"""`cutline plan`."""

import json
from argparse import Namespace
from dataclasses import asdict

from cutline.metrics.planning import USUAL_WIDTH, cases_needed
from cutline.present.terminal import format_table
from cutline.present.text import planning, tables

from .messages import say, with_notes
from .request import numbers_of


def run(flags: Namespace) -> None:
    given = numbers_of(flags, "recall", "specificity", "roc_auc", "prevalence", "interval_width")
    width = given.pop("interval_width", USUAL_WIDTH)
    needed = cases_needed(**given, width=width)
    if flags.json:
        say(json.dumps({"format_version": 1, "cases_needed": [*map(asdict, needed)]}, indent=2))
    else:
        opening = with_notes(planning.of_assumed(needed, width), [])
        say(f"{opening}\n\n{format_table(tables.cases_needed(needed))}")
