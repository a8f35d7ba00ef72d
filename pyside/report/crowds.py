"""How much a figure can show. Its caption needs to know, without loading matplotlib."""

MOST_LABELS = 60
# Past this, single points are too faint for a label to point at.
MOST_POINTS_WITH_LABELS = 2000
MOST_GROUPS = 20
