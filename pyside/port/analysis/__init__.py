"""What can be told from a script's tree without running it."""
