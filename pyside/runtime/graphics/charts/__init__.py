"""The functions that start a plot. Importing a module registers its functions and methods."""

from pyside.runtime.graphics.charts import (  # noqa: F401
    bars,
    biplots,
    boxes,
    curves,
    dendrograms,
    diagnostics,
    dots,
    heatmaps,
    histograms,
    mosaics,
    pair_summaries,
    pairs,
    pies,
    quantiles,
    scatter,
    screeplots,
    series,
    surfaces,
)
