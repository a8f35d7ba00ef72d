"""Step 2: what can be told from the tree without running it."""
