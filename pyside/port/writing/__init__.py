"""Step 4: Python expressions, names and comments, and the finished file."""
