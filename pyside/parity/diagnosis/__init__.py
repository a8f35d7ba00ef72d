"""Say why two results differ. A cause is named only if undoing it gives agreement."""

from pyside.parity.diagnosis.decompositions import explain_fit
from pyside.parity.diagnosis.evidence import Evidence
from pyside.parity.diagnosis.tables import explain_table

__all__ = ["Evidence", "explain_fit", "explain_table"]
