"""Reading the terminal key by key, with a time limit, which `input` cannot do."""

import codecs
import contextlib
import os
import re
import sys
import time
from collections.abc import Iterator

END_OF_INPUT = "\x04"
_ESCAPE_SEQUENCE = re.compile(r"\x1b(\[[0-?]*[@-~]|O.)")


class Keystrokes:
    """Holds keys that came ahead of their turn, as those from a pipe do."""

    def __init__(self) -> None:
        self.from_person = sys.stdin.isatty()
        self._waiting = ""
        self._decoder = codecs.getincrementaldecoder(sys.stdin.encoding)("replace")

    def next(self, seconds: float) -> str:
        """One character, or none if the time passes first. Enter is a line feed."""
        if not self._waiting:
            text = _ESCAPE_SEQUENCE.sub("", self._read(seconds))
            self._waiting = re.sub("\r\n?", "\n", text)
        key, self._waiting = self._waiting[:1], self._waiting[1:]
        return key

    def _read(self, seconds: float) -> str:
        if sys.platform != "win32":
            import select

            if not select.select([sys.stdin], [], [], seconds)[0]:
                return ""
        elif self.from_person:
            return _read_windows_console(seconds)
        data = os.read(sys.stdin.fileno(), 4096)
        return self._decoder.decode(data) if data else END_OF_INPUT


def _read_windows_console(seconds: float) -> str:
    key = ""
    if sys.platform == "win32":
        import msvcrt

        if msvcrt.kbhit():
            key = msvcrt.getwch().replace("\x1a", END_OF_INPUT)
    time.sleep(0 if key else min(seconds, 0.02))
    return key


@contextlib.contextmanager
def keystrokes() -> Iterator[Keystrokes]:
    """Turns off echo and line editing, and puts them back however the block ends."""
    with contextlib.ExitStack() as stack:
        if sys.platform != "win32" and sys.stdin.isatty():
            import termios
            import tty

            before = termios.tcgetattr(sys.stdin)
            stack.callback(termios.tcsetattr, sys.stdin, termios.TCSAFLUSH, before)
            tty.setcbreak(sys.stdin, termios.TCSANOW)
        yield Keystrokes()
