"""What the results of both methods have in common: each axis's share of the whole."""

from abc import ABC, abstractmethod

import numpy as np
import pandas as pd

from pyside.errors import PysideError

# A cumulative share that should be exactly the threshold may round to just below it.
_SHARE_ROUNDING = 1e-12
_AXES_SHOWN = 10


class Shares(ABC):
    """A result whose axes each explain a share of a total."""

    @property
    @abstractmethod
    def proportion(self) -> "pd.Series[float]":
        """Each axis's contribution: its eigenvalue over the total of all, kept or not."""

    @abstractmethod
    def summary(self) -> pd.DataFrame:
        """One column an axis: its size and its share."""

    @abstractmethod
    def _title(self) -> str: ...

    @property
    def cumulative(self) -> "pd.Series[float]":
        """The cumulative contribution."""
        return self.proportion.cumsum()

    def components_for(self, threshold: float = 0.85) -> int:
        """The fewest leading axes whose cumulative contribution reaches `threshold`."""
        if not (isinstance(threshold, float | int | np.floating) and 0 < threshold <= 1):
            raise PysideError(
                f"The threshold {threshold!r} is not a share.",
                "Give one above 0 and up to 1: 0.85.",
            )
        cumulative = self.cumulative.to_numpy()
        if np.isnan(cumulative[0]):
            raise PysideError("Every column is constant, so there is no variance to share out.")
        reached = np.flatnonzero(cumulative >= threshold - _SHARE_ROUNDING)
        if not len(reached):
            raise PysideError(
                f"The {len(cumulative)} axes that were found explain {cumulative[-1]:.1%}, "
                f"short of {threshold:.1%}.",
                "Fit again with more axes.",
            )
        return int(reached[0]) + 1

    def __repr__(self) -> str:
        table = self.summary().to_string(max_cols=_AXES_SHOWN, float_format="{:.5g}".format)
        return f"{self._title()}\n{table}"

    def _repr_html_(self) -> str:
        table = self.summary().to_html(max_cols=_AXES_SHOWN, float_format="{:.5g}".format)
        return f"<p>{self._title()}</p>{table}"
