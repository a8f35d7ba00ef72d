"""Survey sheets to tables of marks."""
