"""The lessons on the demos' data."""

from functools import cache

from cutline.analysis.loaded import Loaded
from cutline.analysis.model_rows import BinaryRows, ClassRows
from cutline.lessons.blocks import Material
from cutline.lessons.file import render

from . import DEMOS

_PUBLIC_DATA = ("housing", "digits")


@cache
def _loaded(name: str) -> Loaded:
    return DEMOS[name].dataset().loaded(DEMOS[name].spec)


def demo_model(name: str, number: int) -> BinaryRows | ClassRows:
    return _loaded(name).models[number]


@cache
def as_one_file() -> bytes:
    credits = [f"{DEMOS[name].title}. Data: {DEMOS[name].credit}" for name in _PUBLIC_DATA]
    credits.append("All other data is synthetic, made for Cutline.")
    return render(Material(demo_model), credits).encode()
