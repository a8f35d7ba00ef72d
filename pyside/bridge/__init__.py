"""Live R, in a worker process."""
