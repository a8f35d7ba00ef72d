"""The interpreter that embeds R. Each request and answer is one R value, serialised by R itself."""

import ctypes
import os
import platform
import resource
import socket
import sys
from typing import Any

from pyside.bridge import forking
from pyside.bridge.reference import reference_path


def round_upward() -> bool:
    """Round all later arithmetic up, which shows the digits that are mere rounding error."""
    upward = 0x800 if platform.machine() == "x86_64" else 0x400000
    return bool(ctypes.CDLL(None).fesetround(upward) == 0)


def start_r() -> Any:
    """Start R as Rscript would, and return the environment of ``bridge/serve.R``."""
    # The import runs Rscript to ask for a path, which needs none of R's packages.
    os.environ["R_DEFAULT_PACKAGES"] = "NULL"
    from rpy2 import rinterface
    from rpy2.rinterface_lib import embedded, openrlib

    del os.environ["R_DEFAULT_PACKAGES"]
    embedded.set_initoptions(("R", "--no-echo", "--no-save", "--no-restore"))
    # Without rpy2's callbacks R prints to the process's own streams, which survive a crash.
    # rpy2 would also turn off R's check of the stack, so that deep recursion crashed it.
    stack = resource.getrlimit(resource.RLIMIT_STACK)[0]
    rinterface.initr(interactive=False, _want_setcallbacks=False, _c_stack_limit=stack)
    # rpy2 leaves R's messages on standard output.
    fdopen = ctypes.CDLL(None).fdopen
    fdopen.restype = ctypes.c_void_p
    openrlib.rlib.R_Consolefile = openrlib.ffi.cast("FILE *", fdopen(2, b"w"))

    base = rinterface.baseenv
    server = base["new.env"](parent=base[".BaseNamespaceEnv"])
    for name in ("portable.R", "serve.R"):
        base["sys.source"](str(reference_path(f"bridge/{name}")), server)
    server["prepare"]()
    return server


def serve(server: Any, channel: socket.socket) -> None:
    from rpy2 import rinterface
    from rpy2.rinterface_lib import openrlib

    def bytes_of(vector: Any) -> memoryview:
        return memoryview(openrlib.ffi.buffer(openrlib.RAW(vector.__sexp__._cdata), len(vector)))

    allocate, answer = rinterface.baseenv["raw"], server["answer"]
    # R's function lasts only as long as this name for it.
    server["round_upward"] = _callback = rinterface.rternalize(round_upward)
    server["begin_session"]()
    while True:
        request = allocate(float(forking.receive_number(channel)))
        forking.receive_into(channel, bytes_of(request))
        reply = answer(request)
        forking.send_message(channel, [bytes_of(reply)])
        del request, reply


if __name__ == "__main__":
    try:
        started = start_r()
    except Exception as error:  # rpy2 raises a different kind for each thing that can be amiss
        sys.exit(str(error))
    forking.fork_on_demand(lambda channel: serve(started, channel))
