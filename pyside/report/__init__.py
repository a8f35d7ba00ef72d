"""Results as text, plots, pages and workbooks."""
