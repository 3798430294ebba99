"""Whether the scores can be read as probabilities, and whether recalibrating would help."""

from collections.abc import Iterator

from cutline.analysis.model_result import BinaryResult
from cutline.metrics.calibration import Calibration
from cutline.metrics.calibration.wording import verdict
from cutline.metrics.errors import InputError
from cutline.present import figures
from cutline.present.blocks import Blocks, Caption, Columns, Details, Figure, Section, Slot, Tiles
from cutline.present.text import calibration as text
from cutline.present.text import planning, tables, tiles

_HOW = (
    "Under the diagonal, the scores are too high; over it, too low. A curve that stays in the "
    "grey band shows no clear gap, though a wide band can hide one."
)


def calibration(result: BinaryResult, bins: int | None = None) -> Iterator[Section]:
    """Yield nothing where calibration cannot be judged."""
    if (found := result.calibration) is None:
        return
    words = result.parameters.words
    labels = planning.as_labels(found.model) if found.calibrated is None else ""
    answer = verdict(found), labels, text.example(found, words)
    yield Section("Can the scores be read as probabilities?", _curve(result, found, bins), answer)
    if price := text.price_of_trust(found, words):
        yield Section("What trusting the scores would cost", [price])
    yield Section("Would recalibrating help?", _recalibrating(result, found), is_slow=True)


def _curve(result: BinaryResult, found: Calibration, bins: int | None) -> Blocks:
    figure = Figure(
        "calibration",
        "What the scores say, and what happened",
        lambda: figures.calibration.reliability_figure(found, bins),
        430,
        _HOW,
    )
    yield Slot("logits")
    yield Columns([8, 3], [[figure], [Tiles(tiles.of_calibration(found))]])
    yield Caption(text.left_out(found))
    notes = (Caption(note.message) for note in result.loss_notes)
    yield Details("More figures, and equal bins", [Slot("bins"), tables.calibration(found), *notes])


def _recalibrating(result: BinaryResult, found: Calibration) -> Blocks:
    try:
        each = result.before_and_after_recalibrating
    except InputError as error:
        yield str(error)
        return
    yield text.recalibrating(found)
    yield Caption(
        "Platt scaling bends the scores along one smooth curve. Isotonic regression follows the "
        "data in steps, and needs more cases. Neither improves the ranking."
    )
    figure = Figure(
        "recalibration",
        "Reliability before and after",
        lambda: figures.calibration.reliability_of_each(each),
        380,
    )
    table = tables.recalibration({name: version.model for name, version in each.items()})
    yield Columns([5, 4], [[figure], [table]])
    yield Details("Recalibrate new scores", [Slot("recalibrated"), Slot("mapping")])
