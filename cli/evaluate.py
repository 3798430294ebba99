"""`cutline evaluate`."""

import json
from argparse import Namespace

from metrics.analysis.to_json import to_dict

from . import writing
from .messages import say
from .request import Request
from .summary import summary


def run(flags: Namespace) -> None:
    writing.check_outputs(flags)
    results = Request(flags).results()
    text = (
        json.dumps(to_dict(results), indent=2, allow_nan=False) if flags.json else summary(results)
    )
    writing.save_if_asked(flags, results)
    say(text)
