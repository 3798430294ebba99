"""A saved threshold at work: deciding on new rows, the same as code, and a gate on results."""
