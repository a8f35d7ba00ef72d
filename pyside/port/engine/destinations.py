"""Where the value of a statement goes: nowhere, to the screen, to the caller or to a variable."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from pyside.port.writing.code import Code

if TYPE_CHECKING:
    from pyside.port.engine.translator import Translator


@dataclass(frozen=True)
class Destination:
    """`fall` is a return at the very end of a function, where None goes without saying."""

    action: Literal["discard", "show", "return", "fall", "assign"]
    variable: str = ""

    @property
    def needs_value(self) -> bool:
        return self.action not in ("discard", "show")

    @property
    def is_return(self) -> bool:
        return self.action in ("return", "fall")


DISCARD = Destination("discard")
SHOW = Destination("show")
RETURN = Destination("return")
FALL = Destination("fall")


def into(variable: str) -> Destination:
    return Destination("assign", variable)


def deliver(t: "Translator", code: Code, destination: Destination) -> None:
    """Emit the line, if one is needed, that takes `code` to `destination`."""
    if destination.action == "assign":
        _assign(t, code, destination.variable)
    elif destination.is_return:
        _return(t, code, at_end=destination == FALL)
    elif destination == SHOW and code.visible and not code.is_gap:
        t.emit(f"rt.show({code if code.kind.prints_as_int else code.exact})")
    else:
        _evaluate(t, code)


def _assign(t: "Translator", code: Code, variable: str) -> None:
    scope = t.scope
    # An int may stand for a double only while every use of the variable knows that it does.
    is_settled = scope.assignments[variable] == 1 and code.kind.shape == "scalar"
    if not (is_settled and variable in scope.counts and variable not in scope.captured):
        code = code.exact
    scope.bind(variable, code.kind)
    t.emit(f"{scope.python(variable)} = {code}")


def _return(t: "Translator", code: Code, *, at_end: bool) -> None:
    returns = t.scope.returns
    returns.seen.append(code)
    if returns.marks_invisible and not code.visible:
        t.emit(f"return rt.invisible({code.exact})")
    elif at_end and code.kind.shape == "null" and not code.visible:
        _evaluate(t, code)
    else:
        t.emit(f"return {code.exact}")


def _evaluate(t: "Translator", code: Code) -> None:
    """Only a call can have an effect, so code without one is not worth a line."""
    if "(" in code.text:
        t.emit(code.text)
