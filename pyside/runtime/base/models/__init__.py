"""Model formulas, and the frames that they pick from data."""
