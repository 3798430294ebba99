"""What a lesson is made of. In any text, **this** is bold; none of it is a user's own."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from cutline.analysis.model_rows import BinaryRows, ClassRows
from cutline.live.base import base
from cutline.live.payload import live_data
from cutline.metrics.model import Model


@dataclass(frozen=True)
class Material:
    """A lesson's data: a `demo`'s model by its number, and the learner's `own` if it is used."""

    demo: Callable[[str, int], BinaryRows | ClassRows]
    own: BinaryRows | None = None

    def example(self, name: str, number: int = 0) -> Model:
        return self.demo(name, number).thresholded

    def model(self, example: str) -> Model:
        return self.own.model if self.own else self.example(example)

    def view_with_threshold(self, module: str, payload: Callable[..., Any], example: str) -> "View":
        live = live_data(self.own or self.demo(example, 0))
        opening = payload(live, live.model.default_threshold)
        return View(module, opening, (lambda cut: payload(live, cut)) if self.own else None)


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Aside:
    """A remark in small type, about what stands above it."""

    text: str


@dataclass(frozen=True)
class Cards:
    """Short texts side by side, by their titles."""

    texts: Mapping[str, str]


@dataclass(frozen=True)
class View:
    """A module of live/assets. One that can be made `at` any threshold shares the dashboard's."""

    module: str
    payload: dict[str, Any]
    at: Callable[[float], dict[str, Any]] | None = None


@dataclass(frozen=True)
class Takeaway:
    text: str


Block = str | Heading | Aside | Cards | View | Takeaway


@dataclass(frozen=True)
class Lesson:
    question: str
    introduction: str
    blocks: Sequence[Block]


def ending(
    key: str, takeaway: str, question: str, answers: Mapping[str, str], right: int
) -> list[Block]:
    """Return the takeaway and a quiz.

    `answers` maps choices to explanations; `right` indexes it.
    """
    quiz = {"question": question, "answers": list(answers.items()), "right": right}
    practice = View("lessons/practice", base() | {"lesson": key, "quiz": quiz})
    return [Takeaway(takeaway), Heading("Practice"), practice]
