"""Model formulas, their frames and their design matrices."""
