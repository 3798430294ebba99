"""Paired tests between models that scored the same rows."""
