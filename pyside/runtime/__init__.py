"""R's semantics, for ported scripts. Nothing here needs R.

``from pyside import runtime as rt`` gives the functions of R's base, stats and utils packages.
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
