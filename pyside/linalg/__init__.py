"""Arrays in, arrays out: moments, the eigen and SVD solvers, and the sign rule."""
