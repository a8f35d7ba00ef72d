"""Workloads, timing and accuracy of the solvers."""
