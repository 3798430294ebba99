"""Several labels: how often the averages' intervals hold the truth, and Compare is right."""

from concurrent.futures import ProcessPoolExecutor

import numpy as np
from scipy.special import expit, ndtri

from cutline.metrics import compare_labels, evaluate_labels
from cutline.metrics.core.arrays import Floats
from cutline.metrics.multilabel.catalogue import LABEL_CATALOGUE

SAMPLES, POPULATION = 300, 400_000
# Cases, labels, and the shares of the commonest label and of the rarest.
DESIGNS = {
    "200 cases, 4 labels": (200, 4, 0.3, 0.05),
    "2,000 cases, 4 labels": (2000, 4, 0.3, 0.05),
    "300 cases, 20 labels": (300, 20, 0.2, 0.02),
}
KEYS = (
    "macro_f1",
    "micro_f1",
    "subset_accuracy",
    "hamming_loss",
    "macro_roc_auc",
    "macro_average_precision",
)


def drawn(design: str, seed: int, cases: int = 0) -> tuple[Floats, list[Floats]]:
    """Return labels that go together, and three models: two as good, and one worse."""
    usual, labels, commonest, rarest = DESIGNS[design]
    rng, shape = np.random.default_rng(seed), (cases or usual, labels)

    def noise() -> Floats:
        return np.asarray(0.6 * rng.normal(size=(shape[0], 1)) + 0.8 * rng.normal(size=shape))

    truth, shared = noise() < ndtri(np.geomspace(commonest, rarest, labels)), noise()
    return truth * 1.0, [
        expit(skill * truth + 0.8 * shared + 0.6 * noise() - 1.6) for skill in (2, 2, 1.7)
    ]


def shares(design: str) -> list[float]:
    truth, scores = drawn(design, SAMPLES, POPULATION)
    known, found = evaluate_labels(truth, scores[0]).metrics(), []
    for seed in range(SAMPLES):
        truth, scores = drawn(design, seed)
        first, *others = (evaluate_labels(truth, each) for each in scores)
        own = first.metrics()
        holds = [(own[k].low or 0) <= (known[k].value or 0) <= (own[k].high or 0) for k in KEYS]
        alike, worse = (compare_labels([first, other]) for other in others)
        on_a_label = any(each.is_clear for each in alike if each.of_class)
        found.append([*holds, alike[0].is_clear, on_a_label, worse[0].is_clear])
    return list(np.mean(found, axis=0))


def main() -> None:
    with ProcessPoolExecutor() as pool:
        columns = list(pool.map(shares, DESIGNS))
    names = [f"{LABEL_CATALOGUE[key].name} is covered" for key in KEYS]
    names += ["Equal models differ in macro ROC AUC", "Equal models differ on some label"]
    names += ["A macro ROC AUC of 0.92 beats one of 0.89"]
    print(f"| | {' | '.join(DESIGNS)} |\n{'|---' * (len(DESIGNS) + 1)}|")
    for name, *row in zip(names, *columns, strict=True):
        print(f"| {name} | {' | '.join(f'{share:.1%}' for share in row)} |")


if __name__ == "__main__":
    main()
