"""One recording: how it is written, and how it is read and checked."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pyside.errors import PysideError
from pyside.files import write_text
from pyside.parity.recording.values import decode, encode

FORMAT = 1
LARGEST_FILE = 256 * 2**20


class RecordingError(PysideError):
    """A recording is missing, damaged, stale, or from a later release."""


@dataclass(frozen=True)
class Recording:
    """One answer of R's.

    Attributes
    ----------
    code
        What was asked, for a person who reads the file.
    key
        The digest of the code and the inputs.
    versions
        Those of R, its BLAS and LAPACK, and the packages that were loaded.
    files
        The digests of the files that the code read, by their paths from its folder.
    error
        R's message, if the code failed.
    """

    code: str
    key: str
    versions: Mapping[str, str]
    files: Mapping[str, str]
    warnings: tuple[str, ...]
    value: Any
    error: str | None = None


def digest(content: object) -> str:
    """Return the SHA-256 of JSON data, whatever its layout in a file."""
    text = json.dumps(content, separators=(",", ":"), allow_nan=False, sort_keys=True)
    return hashlib.sha256(text.encode()).hexdigest()


def write_recording(path: Path, recording: Recording) -> Recording:
    """Write a recording, all of it or none, and return it as a replay will find it."""
    content = {"format": FORMAT, **vars(recording), "value": encode(recording.value)}
    if recording.error is None:
        del content["error"]
    text = _layout({**content, "checksum": digest(content)}, "") + "\n"
    # Bytes that R could not decode become JSON's own escapes.
    encoded = text.encode(errors="backslashreplace")
    if len(encoded) > LARGEST_FILE:
        raise _too_large(path)
    write_text(path, encoded.decode())
    return replace(recording, value=decode(content["value"]))


def read_recording(path: Path, fix: str = "Record it again.") -> Recording:
    """Read a recording, or raise `RecordingError` with `fix` as the way out."""
    try:
        if path.stat().st_size > LARGEST_FILE:
            raise _too_large(path)
        content = json.loads(path.read_bytes())
        if type(content["format"]) is int and content["format"] > FORMAT:
            raise RecordingError(
                f"{path} has format {content['format']}, and this release reads up to {FORMAT}.",
                "Upgrade pyside-rparity.",
            )
        if content.pop("checksum") != digest(content) or content.pop("format") != FORMAT:
            raise ValueError("the checksum does not match")
        return _from_content(**content)
    except RecordingError:
        raise
    except FileNotFoundError:
        raise RecordingError(f"{path}: R's answer has not been recorded.", fix) from None
    except OSError as error:
        raise RecordingError(f"{path}: {error.strerror}.", fix) from None
    except Exception as error:  # Damage can trip any step between the bytes and pandas.
        raise RecordingError(
            f"{path} is damaged: {error!s:.200}.", f"Restore it from version control. Or: {fix}"
        ) from None


def _from_content(
    code: str, key: str, versions: Any, files: Any, warnings: Any, value: Any, error: Any = None
) -> Recording:
    texts = [code, key, versions["R"], *versions.values(), *files.values(), *warnings, error or ""]
    if not all(isinstance(text, str) for text in texts):
        raise ValueError("its header holds something other than text")
    return Recording(code, key, versions, files, tuple(warnings), decode(value), error)


def _too_large(path: Path) -> RecordingError:
    return RecordingError(
        f"{path} is larger than the {LARGEST_FILE >> 20} MB that a recording may have.",
        "Return less from R, or test on fewer rows.",
    )


def _layout(content: Any, indent: str) -> str:
    """Write JSON with each vector on a line of its own, so that a diff shows which one changed."""
    inner = indent + " "
    if isinstance(content, dict) and any(map(_is_nested, content.values())):
        entries = (f"{_layout(key, '')}: {_layout(value, inner)}" for key, value in content.items())
        return "{\n" + ",\n".join(inner + entry for entry in entries) + f"\n{indent}}}"
    if isinstance(content, list) and _is_nested(content):
        return "[\n" + ",\n".join(inner + _layout(x, inner) for x in content) + f"\n{indent}]"
    return json.dumps(content, ensure_ascii=False, separators=(",", ":"))


def _is_nested(content: Any) -> bool:
    return isinstance(content, dict) or (isinstance(content, list) and dict in map(type, content))
