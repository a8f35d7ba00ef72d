"""Making, ordering and matching vectors, factors and dates."""
