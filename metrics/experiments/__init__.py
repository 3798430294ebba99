"""The experiments behind the lessons. Whatever is random is seeded."""

from .balance import binormal
from .ranks import ordered_pairs, walk
from .stability import resampled_areas, shuffle_losses

__all__ = ["binormal", "ordered_pairs", "resampled_areas", "shuffle_losses", "walk"]
