"""Functions that call, guard or choose other code."""
