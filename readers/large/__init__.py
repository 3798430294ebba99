"""Files past the in-memory limits, counted in an embedded DuckDB."""
