"""Whether PyBullet can open a window. If it cannot, it ends the process without an error."""

import ctypes
import os
from contextlib import suppress

from hrl_control.core.errors import UserError


def require_display() -> None:
    with suppress(OSError):
        x11 = ctypes.CDLL("libX11.so.6")
        x11.XOpenDisplay.restype = ctypes.c_void_p
        if display := x11.XOpenDisplay(None):
            x11.XCloseDisplay(ctypes.c_void_p(display))
            return
    name = os.environ.get("DISPLAY")
    cause = f"the display {name} cannot be opened" if name else "DISPLAY is not set"
    raise UserError(
        f"the GUI needs an X display, and {cause}; run it on a desktop or over 'ssh -X', or leave "
        "out the GUI and draw the result with 'hrl eval --animation'"
    )
