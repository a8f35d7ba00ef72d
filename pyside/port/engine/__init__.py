"""The walk over the tree, which hands each call to a rule or else to the runtime."""
