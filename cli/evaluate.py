"""`cutline evaluate`."""

import json
from argparse import Namespace

from cutline.metrics.analysis.as_text import as_flags
from cutline.metrics.analysis.summary import summary
from cutline.metrics.analysis.to_json import to_dict

from . import writing
from .messages import say
from .request import request_of


def run(flags: Namespace) -> None:
    writing.check_outputs(flags)
    results = request_of(flags).results()
    text = (
        json.dumps(to_dict(results), indent=2, allow_nan=False)
        if flags.json
        else summary(results, as_flags)
    )
    writing.save_if_asked(flags, results)
    say(text)
