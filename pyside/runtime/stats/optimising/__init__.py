"""Searches that take the same steps as R's, for answers that depend on where R stops."""
