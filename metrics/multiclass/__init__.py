"""Models that choose among more than two classes."""
