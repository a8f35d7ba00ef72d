"""Compare with R, say why results differ, and record R's answers."""
