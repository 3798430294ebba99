"""Lesson 6: rare positives and baselines."""

from cutline.live import lessons

from .blocks import Cards, Heading, Lesson, Material, View, ending

_CHOICES = {
    "To choose a threshold": "Look at the **total cost**, if you know what mistakes cost. Rough "
    "costs give a rough answer.",
    "To work through a short list": "Look at **precision at the top** and **average precision**. "
    "Both change with the share of positives.",
    "To miss almost nothing": "Look at **recall**, and the false alarms that it takes. Flagging "
    "everything has perfect recall.",
    "To compare places or years": "Look at the **ROC AUC**. It can look fine while most flags "
    "are wrong.",
    "To use scores as probabilities": "Look at **calibration**, the **Brier score** and **log "
    "loss**. A good AUC is not enough.",
    "To report one number": "Use **accuracy** only if classes and costs are even. Compare it "
    "with always predicting the majority class.",
}


def lesson(_: Material) -> Lesson:
    return Lesson(
        "What happens as positives get rare?",
        "Here is an ideal model with endless cases. Drag the **share of positives** down: the ROC "
        "curve stays put, while precision and its dashed baseline sink. Then try to win the "
        "precision back, by separating the two classes' scores further.",
        [
            View("lessons/sandbox", lessons.sandbox()),
            Heading("Read each area against its own baseline"),
            "Guessing gets a ROC AUC of 0.5 on any problem, so an AUC can be read alone. For the "
            "PR area, guessing gets the share of positives, so the same figure can be poor on "
            "one problem and remarkable on another. In return, the PR curve's axes are easier to "
            "explain to someone who must decide: how many do we catch, and how many of our flags "
            "are right?",
            Heading("Which metric fits which decision"),
            Cards(_CHOICES),
            "“Always use PR when positives are rare” overstates it. The PR area rewards fixing "
            "mistakes among the highest scores first, which is right for a short list and wrong "
            "where every miss matters, and it can favour the groups in which positives are "
            "commonest (McDermott and others, 2024, arXiv:2401.06091).",
            *ending(
                "baselines",
                "Rare positives leave the ROC curve alone and pull precision down. Neither curve "
                "is the true one: choose by the decision that you have to make.",
                "A test moves from a specialist clinic to the general public, where the disease "
                "is far rarer. Sick and healthy people score as before. What falls?",
                {
                    "Its ROC AUC.": "The ROC curve uses one rate within each class, so the mix "
                    "of the classes does not enter it.",
                    "Its recall.": "The sick score as before, so the same share of them is caught.",
                    "Its precision.": "The same false positive rate now applies to far more "
                    "healthy people, so false alarms crowd out the true ones.",
                },
                right=2,
            ),
        ],
    )
