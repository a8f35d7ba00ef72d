"""A run of comparisons, for the terminal and as JSON, JUnit XML or an HTML page."""
