"""PyBullet, without the banners that its C code prints."""

import ctypes
import os
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def silenced() -> Iterator[None]:
    """Discard what C code writes to standard output and standard error."""
    saved = {stream: os.dup(stream) for stream in (1, 2)}
    with open(os.devnull, "wb") as null:
        for stream in saved:
            os.dup2(null.fileno(), stream)
    try:
        yield
    finally:
        ctypes.CDLL(None).fflush(None)
        for stream, copy in saved.items():
            os.dup2(copy, stream)
            os.close(copy)


with silenced():
    import pybullet

__all__ = ["pybullet", "silenced"]
