"""Data divided by factors: splits, summaries and tables."""
