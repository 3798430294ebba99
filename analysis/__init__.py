"""One analysis: its description (Spec), its data (Dataset) and what comes of both (Results)."""
