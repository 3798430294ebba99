"""What all the arithmetic shares: arrays, labels, the sample, dates and caches."""
