"""Arithmetic, comparison and logic."""
