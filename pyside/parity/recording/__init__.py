"""R's answers in files made for version control, to be replayed where R is not installed."""
