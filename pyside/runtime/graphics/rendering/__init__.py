"""From the marks of a scene to matplotlib, which only these modules import."""
