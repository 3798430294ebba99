"""The arithmetic beneath a Model: the sample, its ranking, curves and thresholds."""
