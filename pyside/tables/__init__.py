"""Files to DataFrames, and survey marks to 0/1.

A file in one of the `formats` gives a `Sheet`, whose cells come in blocks. `rows` tells the data
from the titles, headers and totals around it, and `columns` decides what each column is for.
`measurements` or `surveys` then chooses the variables, and `assembly` builds the table.
"""
