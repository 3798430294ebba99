"""`cutline rule`."""

import io
import sys
from argparse import Namespace

import numpy as np

from cutline.analysis.saved_rule import saved_rule
from cutline.analysis.scales import check_scale
from cutline.production.python import as_python
from cutline.production.sql import as_sql

from .messages import say
from .request import request_of


def run(flags: Namespace) -> None:
    request = request_of(flags)
    assert request.saved is not None
    rule, reference = saved_rule(request.saved, request.spec)
    if reference.in_unit_range:
        check_scale(
            rule, np.array([0.0, 1.0]), request.spec, request.saved, is_alone=True, is_whole=False
        )
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name with a character replaced would be another column's.
        sys.stdout.reconfigure(encoding="utf-8")
    written = reference.written
    say(as_python(rule, written) if flags.python else as_sql(rule, written, flags.sql.lower()))
