"""R's semantics, for ported scripts. Nothing here needs R.

``from pyside import runtime as rt`` gives the functions of R's base, stats and utils packages.
They come from `base` (operators, indexing, vectors, data frames), `io`, `text`, `printing`,
`multivariate` and `stats`; `porting` adds what stands for no function of R's. `registry` and
`dispatch` say which function stands for which. Base graphics is `graphics`, imported as ``gr``.

Every other module is one of R's add-on packages, under its name in lower case, and loads only
when a script imports it: ``from pyside.runtime import readr``.
"""

from typing import TYPE_CHECKING, Any

from pyside.runtime.base import *  # noqa: F403
from pyside.runtime.dispatch import dispatch as use_method  # noqa: F401
from pyside.runtime.dispatch import method as method
from pyside.runtime.io import *  # noqa: F403
from pyside.runtime.multivariate import *  # noqa: F403
from pyside.runtime.porting import *  # noqa: F403
from pyside.runtime.printing import *  # noqa: F403
from pyside.runtime.stats import *  # noqa: F403
from pyside.runtime.text import *  # noqa: F403

if TYPE_CHECKING:

    def __getattr__(name: str) -> Any: ...
