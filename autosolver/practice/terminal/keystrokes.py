"""Reading the terminal key by key, without blocking for long, which `input` cannot do."""

import codecs
import contextlib
import os
import re
import select
import sys
import time
from collections.abc import Iterator

WAIT_S = 0.1
_ESCAPE_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[@-~]|O.)")
_CTRL_D, _CTRL_Z = "\x04", "\x1a"


@contextlib.contextmanager
def keystrokes() -> Iterator[Iterator[str]]:
    """The keys, with echo and line editing off until the block ends.

    Enter is a line feed, and each wait with no key is "". The end of the input raises EOFError.
    """
    with contextlib.ExitStack() as stack:
        if sys.platform != "win32" and sys.stdin.isatty():
            import termios
            import tty

            before = termios.tcgetattr(sys.stdin)
            stack.callback(termios.tcsetattr, sys.stdin, termios.TCSAFLUSH, before)
            tty.setcbreak(sys.stdin, termios.TCSANOW)
        yield _keys()


def _keys() -> Iterator[str]:
    decoder = codecs.getincrementaldecoder(sys.stdin.encoding)("replace")
    while True:
        text = re.sub("\r\n?", "\n", _ESCAPE_SEQUENCE.sub("", _read(decoder)))
        for key in text or [""]:
            if key in (_CTRL_D, _CTRL_Z):
                raise EOFError
            yield key


def _read(decoder: codecs.IncrementalDecoder) -> str:
    if sys.platform == "win32" and sys.stdin.isatty():
        import msvcrt

        if msvcrt.kbhit():
            return msvcrt.getwch()
        time.sleep(WAIT_S / 5)
        return ""
    if sys.platform != "win32" and not select.select([sys.stdin], [], [], WAIT_S)[0]:
        return ""
    data = os.read(sys.stdin.fileno(), 4096)
    return decoder.decode(data) if data else _CTRL_D
