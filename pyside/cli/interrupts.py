"""Stop a command at a signal by unwinding it, so that its files and R are cleared away."""

import _thread
import os
import signal
import sys
from types import FrameType

_STOP_SIGNALS = [number for number in signal.Signals if number.name[3:] in ("INT", "TERM", "HUP")]


class Interrupts:
    """Turns the signals that ask a process to stop into a `KeyboardInterrupt`.

    Attributes
    ----------
    received
        The latest signal, if there has been one.
    is_ending
        Set it when only clearing up is left: no signal may cut that short. It is a plain
        attribute because Python may run a signal's handler at any call.
    """

    def __init__(self) -> None:
        self.received: int | None = None
        self.is_ending = False

    def listen(self) -> None:
        """Take over the process's signals. One that is ignored, as under nohup, stays so."""
        sys.unraisablehook = self._repeat_if_lost
        for number in _STOP_SIGNALS:
            if signal.getsignal(number) is not signal.SIG_IGN:
                signal.signal(number, self._interrupt)

    def ignore(self) -> None:
        """Ignore the signals from now on, since Python drops its own handlers as it exits."""
        for number in _STOP_SIGNALS:
            signal.signal(number, signal.SIG_IGN)

    def _interrupt(self, number: int, frame: FrameType | None) -> None:
        self.received = number
        if not (self.is_ending or _is_unwinding() or _is_repeating(frame)):
            raise KeyboardInterrupt

    def _repeat_if_lost(self, report: "sys.UnraisableHookArgs") -> None:
        """Send the signal again if it came in a finaliser, whose errors Python only prints."""
        if self.received is None:
            sys.__unraisablehook__(report)
        elif not self.is_ending:
            # Sent from this thread, it would arrive before the finaliser is over.
            _thread.start_new_thread(os.kill, (os.getpid(), self.received))


def _is_unwinding() -> bool:
    error = sys.exception()
    while error is not None and not isinstance(error, KeyboardInterrupt):
        error = error.__context__
    return error is not None


def _is_repeating(frame: FrameType | None) -> bool:
    while frame is not None and frame.f_code is not Interrupts._repeat_if_lost.__code__:
        frame = frame.f_back
    return frame is not None
