"""Windows and the keyboard under X11."""

import contextlib
import os
import subprocess
import tempfile
import time
from collections.abc import Container
from typing import Any

from Xlib import X, error

from autosolver.errors import MachineError
from autosolver.screen.systems.base import Area, Window, WindowSystem, import_pyautogui
from autosolver.screen.systems.cookies import environment_with, explicit_authority

_GROUP_BITS = 0x6000
"""Set in the pointer's state while a keyboard layout other than the first is active."""
_REMAP_S = 0.08
"""Time for the browser to notice that a key has a new meaning."""
_PLAIN, _SHIFTED = 0, 1
"""The places of a key's symbols in a keyboard mapping."""
_ALIAS = "autosolver-key"
_SMALLEST_WINDOW_PX = 200
"""A browser has smaller windows too, for menus and the clipboard."""
_USUAL_KEYS = dict(
    zip("йцукенгшщзхъфывапролджэячсмитьбюё", "qwertyuiop[]asdfghjkl;'zxcvbnm,.`", strict=True)
)
"""Where a Russian keyboard has its letters, for sites that go by the key and not by its meaning."""


class X11(WindowSystem):
    """The display named by `DISPLAY`. Letters that the layout lacks go on unused keycodes.

    On a display that is the bot's own, the keys of characters outside the alphabet count as unused.
    """

    def __init__(self, alphabet: str, is_own: bool) -> None:
        if not os.environ.get("DISPLAY"):
            raise MachineError("no display: DISPLAY is not set. Choose --screen private")
        try:
            with tempfile.NamedTemporaryFile(buffering=0) as authority:
                authority.write(explicit_authority(os.environ["DISPLAY"]))
                with environment_with({"XAUTHORITY": authority.name}):
                    self.pyautogui = import_pyautogui()
        except (error.DisplayError, error.ConnectionClosedError, OSError) as failure:
            raise MachineError(f"no display: {failure}") from failure
        self._display = self.pyautogui.platformModule._display
        self._display.set_error_handler(lambda *_: None)  # windows may vanish at any moment
        self._root = self._display.screen().root
        first, last = self._display.display.info.min_keycode, self._display.display.info.max_keycode
        mapping = self._display.get_keyboard_mapping(first, last - first + 1)
        self._layout = dict(enumerate(mapping, first))
        self._unused = [code for code in range(first + 1, last + 1) if not any(self._layout[code])]
        self._is_own, self._environment = is_own, dict(os.environ)
        self._remapped: dict[str, int] = {}
        """The keycodes that were given a new character, the one used longest ago first."""
        self.lay_out(alphabet)

    def lay_out(self, alphabet: str) -> None:
        was_remapped = bool(self._remapped)
        self._restore_layout()
        missing = [c for c in alphabet if not (self._code(c, _PLAIN) or self._code(c, _SHIFTED))]
        spare = self._spare_keys(alphabet) if self._is_own else {}
        for letter in missing:
            if code := spare.pop(_USUAL_KEYS.get(letter, ""), None):
                self._remap(letter, code)
        self._free = [*self._unused, *spare.values()]  # the spare go first, as pages know them
        for letter in missing:
            if self._free and letter not in self._remapped:
                self._remap(letter, self._free.pop())
        if was_remapped or self._remapped:
            self._announce()

    def _code(self, character: str, level: int) -> int | None:
        """The keycode that has a character in the user's layout, unless it has been remapped."""
        symbol, taken = _keysym(character), self._remapped.values()
        codes = (code for code, symbols in self._layout.items() if symbols[level] == symbol)
        return next((code for code in codes if code not in taken), None)

    def _spare_keys(self, alphabet: str) -> dict[str, int]:
        """The keycodes of the letters and signs that an alphabet does not need."""
        needed = {self._code(c, level) for c in alphabet for level in (_PLAIN, _SHIFTED)}
        codes = {key: self._code(key, _PLAIN) for key in _USUAL_KEYS.values()}
        return {key: code for key, code in codes.items() if code and code not in needed}

    def _announce(self) -> None:
        """Load the whole layout anew, as Chromium notices no other change to it."""
        name = self._environment["DISPLAY"]
        with contextlib.suppress(OSError):  # then the letters are clicked
            subprocess.run(["xkbcomp", name, name], env=self._environment, capture_output=True)
        time.sleep(_REMAP_S)

    def type_character(self, character: str) -> None:
        state = self._root.query_pointer().mask
        if state & X.LockMask:
            self.pyautogui.press("capslock")
        plain = shifted = None
        if not state & _GROUP_BITS and character not in self._remapped:
            plain, shifted = self._code(character, _PLAIN), self._code(character, _SHIFTED)
        code = plain or shifted or self._remapped_code(character)
        self.pyautogui.platformModule.keyboardMapping[_ALIAS] = code
        if shifted and not plain:
            self.pyautogui.hotkey("shift", _ALIAS)
        else:
            self.pyautogui.press(_ALIAS)

    def _remapped_code(self, character: str) -> int:
        """A keycode for a character. If none is free, the one used longest ago is taken."""
        remapped = self._remapped
        if character not in remapped:
            if not self._free and not remapped:
                raise MachineError(f"cannot type {character}: the keyboard has no unused keycode")
            code = self._free.pop() if self._free else remapped.pop(next(iter(remapped)))
            self._remap(character, code)
            self._announce()
        remapped[character] = remapped.pop(character)
        return remapped[character]

    def _remap(self, character: str, code: int) -> None:
        self._display.change_keyboard_mapping(code, [(_keysym(character),) * 2])
        self._display.sync()
        self._remapped[character] = code

    def _restore_layout(self) -> None:
        for code in self._remapped.values():
            self._display.change_keyboard_mapping(code, [tuple(self._layout[code])])
        self._display.sync()
        self._remapped.clear()

    def focused(self) -> Window | None:
        focus = self._display.get_input_focus().focus
        if focus in (X.PointerRoot, self._root):  # no window manager: keys follow the pointer
            focus = self._root.query_pointer().child
        return self._top_level(focus)

    def window_at(self, x: int, y: int) -> Window | None:
        return self._top_level(self._root.translate_coords(self._root, x, y).child)

    def adopt(self, pids: Container[int | None]) -> Window | None:
        """The window of one of these processes, which is given the keyboard."""
        for frame in reversed(self._root.query_tree().children):
            window = self._top_level(frame)
            area = self.area(window) if window else None
            is_large = area and min(area.width, area.height) >= _SMALLEST_WINDOW_PX
            if window and is_large and window.pid in pids:
                self._resource(window).set_input_focus(X.RevertToPointerRoot, X.CurrentTime)
                self._display.sync()
                return window
        return None

    def area(self, window: Window) -> Area | None:
        with contextlib.suppress(error.XError):
            resource = self._resource(window)
            if resource.get_attributes().map_state == X.IsViewable:
                size, corner = resource.get_geometry(), self._root.translate_coords(resource, 0, 0)
                return Area(corner.x, corner.y, size.width, size.height)
        return None

    def resize(self, window: Window, width: int, height: int) -> None:
        self._resource(window).configure(width=width, height=height)
        self._display.sync()

    def title(self, window: Window) -> str:
        with contextlib.suppress(error.XError):
            name = self._property(self._resource(window), "_NET_WM_NAME") or ""
            return name.decode(errors="replace") if isinstance(name, bytes) else str(name)
        return ""

    def _top_level(self, resource: Any) -> Window | None:
        """The program's own window in the tree that holds `resource`, inside any frame."""
        if isinstance(resource, int) or resource == self._root:
            return None
        with contextlib.suppress(error.XError):
            while (parent := resource.query_tree().parent) != self._root:
                resource = parent
            unseen = [resource]
            for inner in unseen:
                if pid := self._property(inner, "_NET_WM_PID"):
                    return Window(inner.id, pid[0])
                unseen.extend(inner.query_tree().children)
            return Window(resource.id, None)
        return None

    def _resource(self, window: Window) -> Any:
        return self._display.create_resource_object("window", window.handle)

    def _property(self, resource: Any, name: str) -> Any:
        found = resource.get_full_property(self._display.get_atom(name), X.AnyPropertyType)
        return found.value if found else None

    def is_disconnection(self, failure: BaseException) -> bool:
        # The context counts, as python3-Xlib raises TypeError while it reports a broken pipe.
        kinds = error.ConnectionClosedError, ConnectionError
        return isinstance(failure, kinds) or isinstance(failure.__context__, kinds)

    def close(self) -> None:
        self._restore_layout()
        self._display.close()


def _keysym(character: str) -> int:
    return ord(character) if ord(character) < 0x100 else 0x1000000 + ord(character)
