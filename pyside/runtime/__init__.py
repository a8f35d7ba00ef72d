"""R's semantics, for ported scripts. Nothing here needs R."""
