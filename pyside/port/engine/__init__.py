"""Step 3: the walk over the tree, which hands each call to a rule."""
