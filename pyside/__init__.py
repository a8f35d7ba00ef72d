"""PCA and Quantification III with R's numbers, and the means to prove it."""

from importlib import import_module
from typing import TYPE_CHECKING

# Names load on first use, so that `pyside --help` and the pytest plugin do not import pandas.
_EXPORTS = {
    "Batches": "pyside.batches",
    "PCAResult": "pyside.methods.pca_result",
    "PysideError": "pyside.errors",
    "PysideWarning": "pyside.errors",
    "Quant3Result": "pyside.methods.quant3_result",
    "assert_parity": "pyside.parity.comparison",
    "ca": "pyside.methods.conventions.ca",
    "compare": "pyside.parity.comparison",
    "cor": "pyside.methods.correlation",
    "cov": "pyside.methods.correlation",
    "factominer_ca": "pyside.methods.conventions.factominer_ca",
    "factominer_mca": "pyside.methods.conventions.factominer_mca",
    "factominer_pca": "pyside.methods.conventions.factominer_pca",
    "mca": "pyside.methods.conventions.mca",
    "mjca": "pyside.methods.conventions.mjca",
    "prcomp": "pyside.methods.pca",
    "principal": "pyside.methods.conventions.principal",
    "princomp": "pyside.methods.conventions.princomp",
    "promax": "pyside.methods.conventions.rotation",
    "quant3": "pyside.methods.quantification",
    "read_marks": "pyside.tables.reading",
    "read_numbers": "pyside.tables.reading",
    "read_table": "pyside.tables.reading",
    "scale": "pyside.methods.scaling",
    "varimax": "pyside.methods.conventions.rotation",
}
__all__ = list(_EXPORTS)

if TYPE_CHECKING:
    from pyside.batches import Batches as Batches
    from pyside.errors import PysideError as PysideError
    from pyside.errors import PysideWarning as PysideWarning
    from pyside.methods.conventions.ca import ca as ca
    from pyside.methods.conventions.factominer_ca import factominer_ca as factominer_ca
    from pyside.methods.conventions.factominer_mca import factominer_mca as factominer_mca
    from pyside.methods.conventions.factominer_pca import factominer_pca as factominer_pca
    from pyside.methods.conventions.mca import mca as mca
    from pyside.methods.conventions.mjca import mjca as mjca
    from pyside.methods.conventions.principal import principal as principal
    from pyside.methods.conventions.princomp import princomp as princomp
    from pyside.methods.conventions.rotation import promax as promax
    from pyside.methods.conventions.rotation import varimax as varimax
    from pyside.methods.correlation import cor as cor
    from pyside.methods.correlation import cov as cov
    from pyside.methods.pca import prcomp as prcomp
    from pyside.methods.pca_result import PCAResult as PCAResult
    from pyside.methods.quant3_result import Quant3Result as Quant3Result
    from pyside.methods.quantification import quant3 as quant3
    from pyside.methods.scaling import scale as scale
    from pyside.parity.comparison import assert_parity as assert_parity
    from pyside.parity.comparison import compare as compare
    from pyside.tables.reading import read_marks as read_marks
    from pyside.tables.reading import read_numbers as read_numbers
    from pyside.tables.reading import read_table as read_table
else:

    def __getattr__(name: str) -> object:
        if name not in _EXPORTS:
            raise AttributeError(f"module 'pyside' has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(_EXPORTS[name]), name)
        return value

    def __dir__() -> list[str]:
        return __all__
