"""Lesson 7: what a threshold costs."""

from cutline.live import lessons

from .blocks import Heading, Lesson, Material, View, ending


def lesson(material: Material) -> Lesson:
    return Lesson(
        "Where should the threshold be?",
        "A company calls the customers who seem likely to leave. A **miss** loses a customer, and "
        "a **false alarm** wastes a call. Drag the two costs and watch the cheapest threshold "
        "move. Then limit the calls that the team can make.",
        [
            View("lessons/costs", lessons.costs(material.example("churn"))),
            Heading("Why 0.5 is rarely the answer"),
            "Take a customer whose chance of leaving is p. Not calling them risks a miss, with "
            "chance p. Calling them risks a false alarm, with chance 1 − p. The call pays once p "
            "times the cost of a miss is more than 1 − p times the cost of a false alarm, that "
            "is, from",
            "**p = cost of a false alarm / (cost of a false alarm + cost of a miss)**",
            "That is 0.5 only where the two mistakes cost the same. The formula assumes that the "
            "scores are calibrated probabilities, which the next lesson questions. Trying every "
            "threshold on past cases, as the chart does, needs no such assumption, but it does "
            "need many cases.",
            Heading("A capacity can overrule the costs"),
            "A team that cannot make every call that would pay should spend its calls on the "
            "highest scores. The threshold is then set by the length of the list, and a costlier "
            "miss no longer moves it. It makes a larger team worth more instead.",
            *ending(
                "costs",
                "The best threshold belongs to the decision and not to the model. It follows from "
                "what each mistake costs, and from how many cases you can act on.",
                "A miss becomes twice as costly, and you can act on any number of cases. Where "
                "does the best threshold go?",
                {
                    "Up, or nowhere.": (
                        "A higher threshold flags fewer cases, and so makes more of the mistake "
                        "that has just become costlier."
                    ),
                    "Down, or nowhere.": (
                        "More false alarms are now worth accepting to prevent one miss, so cases "
                        "with lower scores become worth flagging."
                    ),
                    "To half of what it was.": (
                        "It falls, but seldom by just a half. With equal costs the formula gives "
                        "1/2, and with the miss twice as costly 1/3."
                    ),
                },
                right=1,
            ),
        ],
    )
