"""Python expressions, names and comments, and the finished file."""
