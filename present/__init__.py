"""Results as one document of sections, as JSON, and as text for a terminal."""
