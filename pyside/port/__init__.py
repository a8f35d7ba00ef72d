"""R source to Python source, and the proof that they agree."""
