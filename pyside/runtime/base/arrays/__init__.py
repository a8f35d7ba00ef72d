"""Matrices and arrays."""
