"""`cutline rule`."""

import io
import sys
from argparse import Namespace

from cutline.production.labels import rules_of
from cutline.production.python import rules_as_python
from cutline.production.sql import rules_as_sql

from .messages import say
from .request import request_of


def run(flags: Namespace) -> None:
    request = request_of(flags)
    assert request.saved is not None
    rules = rules_of(request.saved, request.spec, is_checked=True)
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name with a character replaced would be another column's.
        sys.stdout.reconfigure(encoding="utf-8")
    say(rules_as_python(rules) if flags.python else rules_as_sql(rules, flags.sql.lower()))
