"""Results as people read them: sentences, tables and number formats."""
