"""Whether a threshold holds on cases that it was not chosen on: others, later ones, or folds."""
