"""Files to DataFrames, and survey marks to 0/1."""
