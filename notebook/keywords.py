"""The commands' options as keywords, and refusals that name the keyword to give."""

import difflib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from cutline.analysis.option_text import read_option
from cutline.analysis.questions import QuestionError
from cutline.analysis.spec import OPTIONS, option_named
from cutline.metrics.errors import Answer, InputError, printable, quote
from cutline.present.plain_notes import asked
from cutline.readers.options import write_list

_OTHERS = ("analysis", "labels_from", "preset")
_OF_SKLEARN = {"pos_label": "positive", "sample_weight": "weight"}


def field_of(keyword: str) -> str:
    if name := keyword if keyword in OPTIONS else option_named(keyword):
        return name
    known = [*(option.flag or name for name, option in OPTIONS.items()), *_OTHERS]
    near = difflib.get_close_matches(_OF_SKLEARN.get(keyword, keyword), known, 1)
    alike = "".join(f" Did you mean {each}?" for each in near)
    raise InputError(
        f"There is no option {quote(keyword)}.{alike} The options are those of "
        "cutline evaluate --help, with _ for -."
    )


def is_column(name: str, value: Any, rows: int) -> bool:
    """Return whether an option that names a column was given the column's values instead."""
    option = OPTIONS[name]
    takes_one = option.metavar in ("COL", "COST", "T|COL") and name != "cost_review"
    if not takes_one or isinstance(value, str) or not hasattr(value, "__len__"):
        return False
    # Where an option repeats, a short list holds several names.
    is_names = isinstance(value, list | tuple | pd.Index | np.ndarray) and len(value) != rows
    return not (option.repeats and is_names)


def read_keyword(name: str, value: Any) -> Any:
    """Read a value as its flag would be read, so that both are checked alike."""
    option = OPTIONS[name]
    if option.metavar is None:
        if not isinstance(value, bool | np.bool_):
            raise InputError(f"{quote(value)} is neither True nor False.", option=name)
        return bool(value)
    if isinstance(value, Mapping):
        joint = "," if name == "pins" else "="
        parts = ":" if name == "zoom" else "="
        texts = [f"{key}{joint}{_text(each, parts)}" for key, each in value.items()]
    elif isinstance(value, str) or not hasattr(value, "__iter__"):
        is_number = isinstance(value, Real) and option.write and not option.repeats
        texts = [option.write(value) if is_number and option.write else _text(value)]
    elif name in ("classes", "labels"):
        texts = [write_list(tuple(map(_text, value)))]
    else:
        texts = [_text(each) for each in value]
    if len(texts) != 1 and not option.repeats:
        raise InputError(f"Give one value, not {len(texts):,}.", option=option.flag or name)
    return read_option(name, texts)


def _text(value: object, joint: str = "=") -> str:
    return joint.join(map(_text, value)) if isinstance(value, tuple | list) else str(value)


def as_keywords(answer: Answer) -> str:
    """Return what to add to a call, to give this answer."""

    def written(name: str, value: Any) -> str:
        if isinstance(value, tuple):
            value = [_text(each) for each in value] if name != "tune_on" else _text(value)
        return f"{OPTIONS[name].flag or name}={value!r}"

    return ", ".join(written(name, value) for name, value in answer.options if value is not None)


class CallError(InputError):
    """An error in a notebook's call. IPython shows its message, and no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [f"InputError: {self}"]


@contextmanager
def naming_keywords() -> Iterator[None]:
    try:
        yield
    except CallError:
        raise
    except InputError as error:
        lines = asked(error, as_keywords, lambda option: f"{option.replace('-', '_')}=")
        if isinstance(error, QuestionError) and error.points[1:]:
            lines.append(printable(f"To accept the first of each: {as_keywords(error.acceptance)}"))
        raise CallError("\n".join(lines), option=error.option, answers=error.answers) from None
