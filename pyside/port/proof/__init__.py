"""The proof that a port agrees with its R script, statement by statement."""

from pathlib import Path
from typing import TYPE_CHECKING

from pyside.parity.scripts import runners
from pyside.parity.scripts.steps import DEFAULT_TIMEOUT
from pyside.port.proof.verdicts import Finding, Proof, StatementProof, Verdict

if TYPE_CHECKING:
    from pyside.port.results import Translation

__all__ = ["Finding", "Proof", "StatementProof", "Verdict", "prove", "warm_up"]


def warm_up() -> None:
    """Set R and the port's Python starting in the background."""
    runners.warm_up(f"{__name__}.probes.decompositions", f"{__name__}.probes.session")


def prove(translation: "Translation", port: Path, *, timeout: float = DEFAULT_TIMEOUT) -> Proof:
    """Run a port and its R script in scratch folders, and compare them after each statement.

    Parameters
    ----------
    translation
        The port. The proof holds the one to keep, which may have R's signs written into it.
    port
        Where it is to be written. Its data sets must be there already.
    timeout
        Seconds allowed to each run of each script.
    """
    # Imported here, since the port's own process loads this package too and needs none of it.
    from pyside.port.proof.proving import run_proof

    return run_proof(translation, port, timeout)
