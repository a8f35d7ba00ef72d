"""Plain values: scalars, arrays, tables, text, and the lists that hold them."""
