"""`cutline evaluate`."""

import json
import os
import sys
from argparse import Namespace

from cutline.analysis.option_text import as_flags
from cutline.metrics.errors import quote
from cutline.present.document import document_of
from cutline.present.terminal import summary
from cutline.present.to_json import to_dict

from . import writing
from .messages import say
from .request import request_of


def run(flags: Namespace) -> None:
    writing.check_outputs(flags)
    results = request_of(flags).results()
    text = (
        json.dumps(to_dict(results), indent=2, allow_nan=False)
        if flags.json
        else document_of(results).methods()
        if flags.methods
        else summary(results, as_flags, full=flags.full, styled=_is_terminal())
    )
    if not (flags.json or flags.full or flags.methods):
        text += "\n\nAdd --full for every metric, test and table."
    if flags.save and not flags.json and results.names[1:] and results.spec.model is None:
        text += (
            f"\n\nThe saved rule is that of {quote(results.chosen.name)}. "
            "To save another model's, add --model NAME."
        )
    writing.save_if_asked(flags, results)
    say(text)


def _is_terminal() -> bool:
    return sys.stdout is not None and sys.stdout.isatty() and not os.environ.get("NO_COLOR")
