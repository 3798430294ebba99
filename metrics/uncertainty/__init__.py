"""Intervals, standard errors and resampling."""
