"""ARFF, which Weka and OpenML write."""

import io
import re

import numpy as np
import pyarrow as pa

from cutline.metrics.errors import InputError, quote

from .. import limits
from ..table import TEXT, Table
from .grid import named_table


def looks_like_arff(text: bytes) -> bool:
    return bool(re.match(rb"(?i)(?:\s|%[^\r\n]*+)*+@relation\s", text[: 2**18]))


def read_arff(text: str) -> Table:
    from scipy.io import arff  # noqa: PLC0415 - slow to import

    limits.check_shape(text.count("\n"), len(re.findall(r"(?im)^@attribute\s", text)))
    if re.search(r"(?m),\s*\{[\d.]+\}\s*$", text):
        raise InputError("The ARFF file has weights. Save it as CSV, with a column for them.")
    try:
        records, about = arff.loadarff(io.StringIO(text, newline=None))
    except (OSError, ValueError, NotImplementedError, LookupError, StopIteration) as error:
        raise InputError(
            f"This ARFF file cannot be read: {quote(error, 120)}. Cutline reads dense ARFF with "
            "numeric and nominal attributes in ASCII. Save the predictions as CSV."
        ) from error
    columns = [records[name] for name in about.names()]
    cells = [
        pa.array(c) if c.dtype == np.float64 else pa.array(c.astype(str)).cast(TEXT)
        for c in columns
    ]
    return named_table(pa.table(cells, names=about.names()), [n.strip("'") for n in about.names()])
