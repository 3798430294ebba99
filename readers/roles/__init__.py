"""From a table to predictions: what each column is for, and which rows can be used."""
