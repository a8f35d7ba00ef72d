"""From the marks of a scene to matplotlib, which only these modules import.

Each kind of mark has a function of its name that draws it on an axes. An artist costs about half a
millisecond, so a mark of many shapes becomes a few artists, and not one for each shape.
"""
