"""Several labels a case: a binary model for each, and their averages."""
