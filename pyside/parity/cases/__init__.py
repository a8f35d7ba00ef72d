"""The built-in cases, which `pyside parity` and the tests share.

To add one, put it in the list `CASES` of a module here, then record R's answers with
``python -m pyside.parity.cases``.
"""

from pyside.parity.cases.case import Case


def built_in_cases() -> list[Case]:
    """Return every case, those of the main methods first."""
    from pyside.parity.cases import conventions, moments, pca, quant3

    return [*pca.CASES, *quant3.CASES, *moments.CASES, *conventions.CASES]
