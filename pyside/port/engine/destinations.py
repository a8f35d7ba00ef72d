"""Where the value of a statement goes: nowhere, to the screen, to the caller or to a variable."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from pyside.port.analysis.kinds import NULL
from pyside.port.writing.code import Code

if TYPE_CHECKING:
    from pyside.port.engine.translator import Translator

NOTHING = Code("None", NULL, visible=False)


@dataclass
class Returns:
    """What a function has been seen to return."""

    hide: bool = False
    """Mark invisible values at run time, because the function also returns visible ones."""
    seen: list[Code] = field(default_factory=list)


@dataclass(frozen=True)
class Sink:
    """`fall` is a return at the very end of a function, where None goes without saying."""

    action: Literal["discard", "show", "return", "fall", "assign"]
    variable: str = ""

    @classmethod
    def into(cls, variable: str) -> "Sink":
        return cls("assign", variable)

    @property
    def needs_value(self) -> bool:
        return self.action not in ("discard", "show")

    def receive(self, t: "Translator", code: Code) -> None:
        if self.action == "assign":
            t.emit(f"{t.scope.python(self.variable, t.names)} = {self._stored(t, code)}")
        elif self.action in ("return", "fall"):
            self._return(t, code)
        elif self.action == "show" and code.visible and code.kind.r_class != "untranslated":
            t.emit(f"rt.show({code if code.kind.prints_as_int else code.exact})")
        else:
            _evaluate(t, code)

    def _stored(self, t: "Translator", code: Code) -> Code:
        # An int may stand for a double only while every use of the variable knows that it does.
        is_settled = t.scope.assignments[self.variable] == 1 and code.kind.shape == "scalar"
        is_count = self.variable in t.scope.counts and self.variable not in t.scope.captured
        if not (is_settled and is_count):
            code = code.exact
        t.scope.bind(self.variable, code.kind)
        return code

    def _return(self, t: "Translator", code: Code) -> None:
        returns = t.scope.returns
        returns.seen.append(code)
        if returns.hide and not code.visible:
            t.emit(f"return rt.invisible({code.exact})")
        elif self.action == "fall" and code.kind.shape == "null" and not code.visible:
            _evaluate(t, code)
        else:
            t.emit(f"return {code.exact}")


def _evaluate(t: "Translator", code: Code) -> None:
    if "(" in code.text:
        t.emit(code.text)


DISCARD = Sink("discard")
SHOW = Sink("show")
RETURN = Sink("return")
FALL = Sink("fall")
