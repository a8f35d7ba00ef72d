"""The far end of `interpreter`: a warm interpreter that forks one process for each session.

A fork takes milliseconds where a fresh interpreter takes most of a second, and nothing that a
session does can reach the next one. This module uses the standard library alone, to start quickly.
"""

import os
import shutil
import signal
import socket
import struct
import sys
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

NUMBER = struct.Struct("q")
ORDER = struct.Struct("q1000s")
"""A number, and a hint of what to prepare."""
FORK, PREPARE = 0, -1
"""The orders to fork, and only to prepare. Any other number is the id of a process to end."""

Chunks = Sequence[bytes | memoryview]


def send_message(channel: socket.socket, chunks: Chunks) -> None:
    """Send `chunks` of bytes as one message, without joining them in memory."""
    channel.sendall(NUMBER.pack(sum(map(len, chunks))))
    for chunk in chunks:
        channel.sendall(chunk)


def receive_into(channel: socket.socket, space: memoryview) -> None:
    while len(space):
        if not (count := channel.recv_into(space)):
            raise EOFError
        space = space[count:]


def receive_number(channel: socket.socket) -> int:
    space = bytearray(NUMBER.size)
    receive_into(channel, memoryview(space))
    return int(NUMBER.unpack(space)[0])


def receive_message(channel: socket.socket) -> bytearray:
    message = bytearray(receive_number(channel))
    receive_into(channel, memoryview(message))
    return message


def kill_group(pid: int) -> None:
    """Kill a session's process, and every program that it started."""
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(pid, signal.SIGKILL)


def fork_on_demand(
    serve: Callable[[socket.socket], None], prepare: Callable[[str], None] | None = None
) -> NoReturn:
    """Run `serve` in a new process for each order, until the parent has gone.

    `prepare` gets the order's hint before the fork, so that later processes gain from it too.
    The parent's end of the socket closes however it dies, so nothing outlives it.
    """
    orders = socket.socket(fileno=int(sys.argv[1]))
    root = Path(sys.argv[2])
    running: set[int] = set()
    try:
        while True:
            order, descriptors, _, _ = socket.recv_fds(orders, ORDER.size, 4)
            if not order:
                break
            pid, hint = ORDER.unpack(order)
            if prepare is not None:
                prepare(hint.rstrip(b"\0").decode())
            if pid == PREPARE:
                continue
            if pid != FORK:
                running.discard(pid)
                answer = _end(pid, root)
            elif answer := os.fork():
                os.setpgid(answer, answer)
                (root / str(answer)).mkdir()
                running.add(answer)
            else:
                orders.close()
                _become_session(serve, root, descriptors)
            with suppress(BrokenPipeError):
                os.write(descriptors[0], NUMBER.pack(answer))
            for descriptor in descriptors:
                os.close(descriptor)
    finally:
        for pid in running:
            _end(pid, root)
        shutil.rmtree(root, ignore_errors=True)
    os._exit(0)


def _end(pid: int, root: Path) -> int:
    kill_group(pid)
    status = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    shutil.rmtree(root / str(pid), ignore_errors=True)
    return status


def _become_session(
    serve: Callable[[socket.socket], None], root: Path, descriptors: list[int]
) -> NoReturn:
    answer, channel, output, messages = descriptors
    try:
        os.dup2(output, 1)
        os.dup2(messages, 2)
        for descriptor in (answer, output, messages):
            os.close(descriptor)
        os.set_inheritable(channel, False)
        os.environ["TMPDIR"] = str(root / str(os.getpid()))
        connection = socket.socket(fileno=channel)
        # The scratch folder exists by the time of the first request.
        if connection.recv(1, socket.MSG_PEEK):
            serve(connection)
    except (EOFError, ConnectionError):
        pass
    except BaseException:
        traceback.print_exc()
    finally:
        os._exit(1)
