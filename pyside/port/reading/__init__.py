"""R text to a tree, with the files and packages that a script names."""
