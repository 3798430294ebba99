"""Whether the numbers of cases that Cutline asks for do what it says.

Prints a table of docs/methods.md.
"""

from collections.abc import Callable

import numpy as np

from cutline.metrics import Model, cases_needed, compare
from cutline.metrics.catalogue import CATALOGUE, ROC_AUC
from cutline.metrics.planning import USUAL_WIDTH, times_to_settle, to_narrow

from .coverage import POPULATION, PREVALENCE, THRESHOLD, Setting, draw, print_table
from .papers import draw_groups

SAMPLES = 300
KEYS = "recall", "precision", "roc_auc", "average_precision"
SETTINGS = (
    Setting("20 positives", 20),
    Setting("50", 50),
    Setting("50, AUC 0.95", 50, gap=2.33),
    Setting("50, weights", 50, weighted=True),
    Setting("50 groups", 50, grouped=True),
)
WIDTH = USUAL_WIDTH / 2


def measure(setting: Setting) -> dict[str, str]:
    rng, rows = np.random.default_rng(0), round(setting.positives / PREVALENCE)

    def sample(cases: float) -> tuple[Model, Model]:
        if setting.grouped:
            return draw_groups(rng, round(cases / 4), setting)
        return draw(rng, round(cases), setting, 0.8 * setting.gap)

    def widths(key: str, cases: Callable[[], int | None]) -> str:
        found = (sample(n)[0].metric(key, THRESHOLD) for _ in range(SAMPLES) if (n := cases()))
        ratios = [((each.high or 0) - (each.low or 0)) / WIDTH for each in found]
        return "{1:.2f} ({0:.2f} to {2:.2f})".format(*np.quantile(ratios, [0.05, 0.5, 0.95]))

    rows *= 4 if setting.grouped else 1
    cells = {}
    for key in KEYS:

        def from_a_pilot(key: str = key) -> int | None:
            pilot = sample(rows)[0]
            found = pilot.metric(key, THRESHOLD)
            needed = to_narrow(pilot, pilot.at(THRESHOLD), CATALOGUE[key], found, WIDTH)
            return needed.cases if needed else None

        cells[f"{CATALOGUE[key].name}, from a sample"] = widths(key, from_a_pilot)

    truth, second = draw(rng, POPULATION, Setting("", 0, setting.gap), 0.8 * setting.gap)
    rates = {k: truth.metric(k, THRESHOLD).value for k in ("recall", "specificity", "roc_auc")}
    planned = cases_needed(**rates, prevalence=PREVALENCE, width=WIDTH)
    for needed in (each for each in planned if each.metric in KEYS):
        is_plain = not (setting.weighted or setting.grouped)
        name = f"{CATALOGUE[needed.metric].name}, from assumed rates"
        cells[name] = widths(needed.metric, lambda n=needed: n.cases) if is_plain else ""  # type: ignore[misc]

    gap, shown = (truth.roc_auc.value or 0) - (second.roc_auc.value or 0), 0
    for _ in range(SAMPLES):
        pilot = compare(*sample(rows))[0]
        times = times_to_settle(gap, ((pilot.high or 0) - (pilot.low or 0)) / 2)
        shown += compare(*sample(times * rows))[0].is_clear
    return cells | {f"A true gap in {ROC_AUC.name} is shown": f"{shown / SAMPLES:.0%}"}


if __name__ == "__main__":
    print_table("width reached, over that asked for", measure, SETTINGS)
