"""R's operators, indexing and base functions."""
