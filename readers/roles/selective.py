"""Among many classes, labels that are missing because of what the model answered."""

import numpy as np

from cutline.metrics.core.sample import Sample
from cutline.metrics.core.selection import Selection
from cutline.metrics.errors import Answer, InputError, counted, quote

from .cases import ClassPredictions


def check_blanks(data: ClassPredictions) -> None:
    """Ask if the blank labels depend on the answers, which spoils every overall metric."""
    output, rows = data.outputs[0], data.unlabelled
    if data.roles.all_rows or not len(rows) or output.all_answers is None:
        return
    is_right = data.truth == output.predicted
    sample = Sample(is_right, data.counts, data.weights, groups=data.groups)
    rows = rows[np.isfinite(output.all_answers[rows])]
    own, blank = output.all_answers[data.positions_of(output)], output.all_answers[rows]
    if Selection.find(sample, np.nan_to_num(own), blank, data.counts_at(rows)) is not None:
        rarest = np.argsort(np.bincount(data.truth, minlength=len(data.classes)))
        names = [data.classes[at] for at in rarest if at in data.truth][:3]
        raise InputError(
            f"The true label is missing in {counted(len(rows), 'row')}, and which ones depends on "
            f"what {quote(output.name)} predicted, so metrics on the labelled rows would be "
            "biased.",
            option="positive",
            answers=[
                *(Answer(f"Judge {quote(name)} against the rest", positive=name) for name in names),
                Answer("Evaluate the labelled rows anyway", all_rows=True),
            ],
        )
