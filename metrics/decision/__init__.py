"""Choosing a decision rule, counting what it does, and how sure that is."""
