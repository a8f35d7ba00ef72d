"""Run an R script beside a Python script, each in a scratch folder, and compare what they make."""
