"""A model within groups of the cases, and the gaps between those."""
