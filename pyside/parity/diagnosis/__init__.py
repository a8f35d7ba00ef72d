"""Say why two results differ. A cause is named only if undoing it gives agreement."""

from pyside.parity.diagnosis.attempts import Evidence
from pyside.parity.diagnosis.background import Background
from pyside.parity.diagnosis.decompositions import explain_fit
from pyside.parity.diagnosis.hints import hints
from pyside.parity.diagnosis.tables import explain_table

__all__ = ["Background", "Evidence", "explain_fit", "explain_table", "hints"]
