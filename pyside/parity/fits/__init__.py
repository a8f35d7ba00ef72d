"""Decompositions, whose axes may flip, and mix where they are tied."""
