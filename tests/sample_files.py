"""Seeded cases, ways to save them, and the checks that the reading tests share."""

import io
from dataclasses import dataclass

import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pytest
from pyarrow import parquet

from cutline.analysis.dataset import Dataset, Provenance
from cutline.analysis.load import load as load_results
from cutline.analysis.questions import QuestionError, settle
from cutline.analysis.spec import Spec
from cutline.metrics.errors import InputError
from cutline.readers import Roles, prepare, read_table


@dataclass(frozen=True)
class Cases:
    """The truth as 0 and 1, and one model's probability of 1."""

    truth: np.ndarray
    p1: np.ndarray

    @property
    def p0(self):
        return (1 - self.p1).round(4)

    @property
    def predicted(self):
        return (self.p1 >= 0.5).astype(int)

    @property
    def confidence(self):
        return np.maximum(self.p0, self.p1)

    def frame(self):
        return pd.DataFrame({"actual": self.truth, "score": self.p1})


def cases(seed=0, rows=120):
    rng = np.random.default_rng(seed)
    truth = rng.permutation(np.arange(rows) % 3 == 0).astype(int)
    return Cases(truth, (1 / (1 + np.exp(1 - 2 * truth - rng.normal(size=rows)))).round(4))


def worded(flags, no="no", yes="yes"):
    return np.where(flags, yes, no).tolist()


def as_csv(columns, **options):
    return pd.DataFrame(columns).to_csv(**{"index": False, "lineterminator": "\n", **options})


def as_parquet(columns):
    file = io.BytesIO()
    parquet.write_table(pa.table(columns), file)
    return file.getvalue()


def as_rows(frame):
    return [list(frame.columns), *frame.astype(object).to_numpy().tolist()]


def as_workbook(hidden=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name in hidden else "visible"
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def load(content, *, encoding=None, sheet=None, only=None, **roles):
    """Predictions from bytes, from text, or from columns saved as CSV."""
    if not isinstance(content, bytes | str):
        content = as_csv(content)
    data = content.encode() if isinstance(content, str) else content
    return prepare(
        read_table(data, encoding=encoding, sheet=sheet), Roles(**roles), [only] if only else ()
    )


def refusal(content, **options):
    with pytest.raises(InputError) as caught:
        load(content, **options)
    return caught.value


def notes(predictions):
    return {note.code: note.message for note in predictions.notes}


def assert_reads(predictions, truth, *scores):
    np.testing.assert_array_equal(predictions.truth, np.asarray(truth, bool))
    assert len(predictions.outputs) == len(scores), [output.name for output in predictions.outputs]
    for output, expected in zip(predictions.outputs, scores, strict=True):
        np.testing.assert_array_equal(output.scores, expected)


def judged(content, second=None, names=("file.csv", "second.csv"), **options):
    """Results, as a command gets them from one file or two."""

    def as_bytes(each):
        text = each if isinstance(each, bytes | str) else as_csv(each)
        return text.encode() if isinstance(text, str) else text

    truth = None if second is None else as_bytes(second)
    dataset = Dataset(Provenance(names[0], truth and names[1]), as_bytes(content), truth)
    return settle(Spec(**options), lambda spec: load_results(spec, dataset))


def question(content, second=None, **options):
    with pytest.raises(QuestionError) as caught:
        judged(content, second, **options)
    return caught.value


def accepted(content, second=None, **options):
    """What the one click gives. The file must be asked about."""
    answer = question(content, second, **options).acceptance
    return judged(content, second, **options | dict(answer.options))


def answered(content, index, **roles):
    """Predictions, under one of the answers to the file's first question."""
    return load(content, **roles | dict(refusal(content, **roles).answers[index].options))
