"""The live view in a notebook. docs/notebooks.md is the guide."""
