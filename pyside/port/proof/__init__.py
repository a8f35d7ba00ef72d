"""The proof that a port agrees with its R script, statement by statement."""

from pyside.parity.scripts.runners import warm_up
from pyside.port.proof.proving import prove
from pyside.port.proof.verdicts import Finding, Proof, StatementProof, Verdict

__all__ = ["Finding", "Proof", "StatementProof", "Verdict", "prove", "warm_up"]
