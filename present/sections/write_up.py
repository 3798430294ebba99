"""What a paper needs beside its figures: post-test chances, the sample size and the methods."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from cutline.analysis.model_result import BinaryResult
from cutline.present.blocks import Blocks, Caption, Section, Slot, ToCopy, joined
from cutline.present.text import planning, tables

_PREVALENCES = 0.001, 0.01, 0.05, 0.1, 0.25, 0.5


def post_test(result: BinaryResult) -> Iterator[Section]:
    model = result.model

    def blocks() -> Blocks:
        own = {result.observed.prevalence: "as in the data"}
        own |= {share: "what if"} if (share := result.spec.prevalence) else {}
        yield Caption(
            "The chance that a case is positive, from the likelihood ratios. It assumes that each "
            "class scores elsewhere as it does here."
        )
        yield tables.post_test(result.assessment, dict.fromkeys(_PREVALENCES, "") | own)
        yield Slot("prevalence")

    if 0 < model.prevalence < 1 and model.defined_at is None:
        yield Section("The chance of a positive after the test", blocks(), is_folded=True)


def cases_needed(result: BinaryResult) -> Section:
    def blocks() -> Blocks:
        width = planning.in_points(result.parameters.interval_width)
        yield Slot("interval_width")
        if result.cases_needed:
            said = f"About so many cases like these would narrow each 95% interval to {width}"
            said = f"{said}{planning.in_which_mix(result)}."
            yield (said := joined(said, planning.as_labels(result.model)))
            yield replace(tables.cases_needed(result.cases_needed), note=said)
        else:
            yield f"No interval of the main metrics is wider than {width}."
        yield Slot("assumed_rates")

    return Section("How many cases do I need?", blocks(), is_folded=True)


def methods(paragraph: Callable[[], str]) -> Section:
    return Section("Methods, to paste", (ToCopy(make()) for make in [paragraph]), is_folded=True)
