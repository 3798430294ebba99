"""The report: one HTML file that holds aggregates only, and needs no network and no Python."""
