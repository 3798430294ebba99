"""The glossary's words that are not metrics, from the most basic on."""

from typing import NamedTuple


class Term(NamedTuple):
    """A term, its other names, and `spellings` to be found by that are not worth showing."""

    name: str
    meaning: str
    aliases: tuple[str, ...] = ()
    spellings: tuple[str, ...] = ()


TERMS = (
    Term(
        "Positive and negative",
        "A positive is a case of the class that the model is meant to catch, such as a fraud. "
        "Any other case is a negative.",
        spellings=("positive", "negative", "positive class", "negative class"),
    ),
    Term(
        "True label",
        "The class that a case really has. The model's answers are judged against it.",
        ("truth", "ground truth", "actual class"),
    ),
    Term(
        "Score",
        "The number that a model gives a case: the higher, the likelier a positive. It is a "
        "probability only if the model is calibrated.",
        spellings=("predicted probability", "probability"),
    ),
    Term(
        "Threshold",
        "The score from which a case is flagged, that is, predicted positive. Lowering it "
        "trades misses for false alarms.",
        ("cut-off", "decision threshold", "operating point"),
        (
            "flag",
            "flagged",
            "prediction",
            "predicted positive",
            "predicted negative",
            "classification threshold",
            "decision boundary",
            "cut point",
        ),
    ),
    Term(
        "Confusion matrix",
        "The cases counted by their true class and their predicted class. With two classes, "
        "its four cells are TP, FN, FP and TN.",
        ("contingency table", "error matrix", "2×2 table"),
        ("2x2 table",),
    ),
    Term("True positive", "A positive case that the model flags.", ("TP", "hit"), ("caught",)),
    Term(
        "False negative",
        "A positive case that the model does not flag.",
        ("FN", "miss", "type II error"),
        ("missed", "β error"),
    ),
    Term(
        "False positive",
        "A negative case that the model flags.",
        ("FP", "false alarm", "type I error"),
        ("alpha error",),
    ),
    Term(
        "True negative",
        "A negative case that the model does not flag.",
        ("TN", "correct rejection"),
        ("left alone",),
    ),
    Term(
        "ROC curve",
        "Recall against the false positive rate, at every threshold. Guessing gives the "
        "diagonal, and a better model bends towards the top left. Its area is the ROC AUC.",
        ("receiver operating characteristic",),
        ("ROC", "receiver operating characteristic curve"),
    ),
    Term(
        "Precision-recall curve",
        "Precision against recall, at every threshold. Guessing gives a level line at the share "
        "of positives. Its area is the average precision.",
        ("PR curve",),
        ("PRC", "precision-recall trade-off"),
    ),
    Term(
        "Tied scores",
        "Cases with the same score, which every threshold flags together. Where they are of both "
        "classes, the ROC curve takes a diagonal step.",
        ("ties",),
    ),
    Term(
        "Baseline",
        "What a metric would be without a model: by guessing, or by always predicting the "
        "commoner class. A figure is good only if it beats this.",
        ("chance level",),
        ("guessing", "random classifier", "no skill", "majority class"),
    ),
    Term(
        "Class imbalance",
        "One class is far rarer than the other. Accuracy then looks good for a useless model, "
        "and high precision is hard to reach.",
        ("rare positives",),
        ("imbalanced data", "unbalanced classes", "imbalanced classes"),
    ),
    Term(
        "Calibration",
        "Whether scores can be read as probabilities: of the cases scored 0.8, about 80% should "
        "be positive. A calibration curve plots the one against the other.",
        spellings=("calibrated", "calibration curve", "calibration plot", "reliability diagram"),
    ),
    Term(
        "Recalibration",
        "Turning scores into better probabilities without reversing their order, by an S-shaped "
        "curve (Platt scaling) or by rising steps (isotonic regression).",
        spellings=("Platt scaling", "isotonic regression"),
    ),
    Term(
        "95% interval",
        "The range of true values that fit the cases seen. Of many samples, about 95% give an "
        "interval that holds the true value. More cases make it narrower.",
        ("confidence interval", "CI"),
        ("interval", "95% confidence interval", "margin of error", "error bars", "uncertainty"),
    ),
    Term(
        "Bootstrap",
        "Drawing many test sets from the one that you have, with replacement, to see how much a "
        "figure varies by chance.",
        ("resampling",),
        ("bootstrapping",),
    ),
    Term(
        "p-value",
        "How often chance alone would give a difference at least as large as the one seen, if "
        "there were really none. It does not say whether the difference is large enough to matter.",
        spellings=("statistical significance", "significant"),
    ),
    Term(
        "Held-out data",
        "Cases that were used neither to train the model nor to choose its threshold. Figures "
        "from any other cases tend to be too good.",
        ("test set", "holdout"),
        ("test data", "validation set", "overfitting"),
    ),
    Term(
        "Cross-validation",
        "Splitting the cases into folds, and judging each fold with what was fitted or tuned on "
        "the others. Every case then serves once as held-out data.",
        spellings=("k-fold", "folds", "out of fold"),
    ),
    Term(
        "Capacity",
        "The most cases that you can act on. If more would be worth flagging, it sets the "
        "threshold.",
        ("budget",),
    ),
    Term(
        "Cumulative gains",
        "The share of the positives that are caught, against the share of all cases that are "
        "flagged, from the highest score down.",
        ("gains chart",),
        ("gains curve",),
    ),
    Term(
        "Decision curve",
        "The net benefit at each risk from which you would act: true positives, less false "
        "positives times the odds of that risk, per case.",
        spellings=("net benefit", "decision curve analysis"),
    ),
    Term(
        "Segment",
        "The cases that share a value, such as a region or an age band. A model that is good "
        "overall can be weak in one.",
        ("subgroup", "slice"),
    ),
    Term(
        "One against the rest",
        "Judging one of many classes as the positive one, with all the others as negative. Any "
        "metric for two classes then applies.",
        ("one-vs-rest", "one-vs-all"),
        ("OvR", "multiclass"),
    ),
    Term(
        "Macro, micro and weighted averages",
        "Ways to give one figure for many classes or labels. Macro counts each class equally, "
        "weighted counts it by its size, and micro adds up the counts before it divides.",
        spellings=tuple(
            f"{way} {metric}"
            for way in ("macro", "micro", "weighted")
            for metric in ("average F1", "averaged precision", "averaging recall")
        ),
    ),
)
