"""The analyses: validation, labels and results over the solvers."""
