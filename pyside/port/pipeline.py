"""Port one script: translate it, write it, and prove it against R."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from pyside.port.results import Remark, Statement, Translation
from pyside.port.translate import Options, translate
from pyside.port.writing import files

if TYPE_CHECKING:
    from pyside.port.proof import Proof

Status = Literal["verified", "translated", "incomplete", "unproven", "failed"]

# Each round runs both scripts again.
_MAX_ROUNDS = 12


@dataclass(frozen=True)
class Port:
    """What became of one script. It has no `translation` if it `failed` with an `error`."""

    script: Path
    path: Path
    translation: Translation | None = None
    proof: "Proof | None" = None
    error: str | None = None

    @property
    def status(self) -> Status:
        if self.translation is None:
            return "failed"
        if self.translation.gaps:
            return "incomplete"
        if self.proof is None:
            return "translated"
        return "verified" if self.proof.ok else "unproven"

    @property
    def ok(self) -> bool:
        return self.status in ("verified", "translated")

    @property
    def statements(self) -> tuple[Statement, ...]:
        return self.translation.statements if self.translation else ()

    @property
    def gaps(self) -> tuple[Remark, ...]:
        return self.translation.gaps if self.translation else ()

    @property
    def notes(self) -> tuple[Remark, ...]:
        return self.translation.notes if self.translation else ()

    @property
    def native_count(self) -> int:
        return sum(not (statement.kept_in_r or statement.gaps) for statement in self.statements)

    @property
    def missing_functions(self) -> list[str]:
        """The functions that are not translated, whether they raise an error or run in R."""
        gaps = (gap for statement in self.statements for gap in statement.gaps)
        return sorted({gap.function for gap in gaps if gap.function})

    def as_json(self) -> dict[str, Any]:
        def remarks(found: tuple[Remark, ...]) -> list[dict[str, Any]]:
            return [{**vars(remark), "file": str(remark.file)} for remark in found]

        return {
            "ok": self.ok,
            "status": self.status,
            "script": str(self.script),
            "output": str(self.path) if self.translation else None,
            "error": self.error,
            "statements": len(self.statements),
            "native_statements": self.native_count,
            "kept_in_r": [statement.line for statement in self.statements if statement.kept_in_r],
            "missing_functions": self.missing_functions,
            "gaps": remarks(self.gaps),
            "notes": remarks(self.notes),
            "proof": self.proof.as_json() if self.proof else None,
        }


def port_script(
    script: Path,
    path: Path,
    options: Options,
    *,
    force: bool = False,
    timeout: float | None = None,
) -> Port:
    """Write the port of `script` at `path`, and prove it within `timeout` seconds, if given."""
    if not force:
        files.check_replaceable(path)
    translation = translate(script, options)
    files.export_data_sets(translation, path.parent, force=force)
    files.write_port(translation, path)
    if timeout is None:
        return Port(script, path, translation)
    from pyside.port.proof import prove
    from pyside.port.proof.retrying import statements_to_keep

    proof = prove(translation, path.with_suffix(".py"), timeout=timeout)
    for _ in range(_MAX_ROUNDS if options.keep_r else 0):
        if not (more := statements_to_keep(proof) - options.kept):
            break
        options = replace(options, kept=options.kept | more)
        proof = prove(translate(script, options), path.with_suffix(".py"), timeout=timeout)
    files.write_port(proof.translation, path)
    return Port(script, path, proof.translation, proof)
