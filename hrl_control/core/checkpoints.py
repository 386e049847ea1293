"""Checkpoints: one file of plain arrays for each learner and trial."""

import io
import zipfile
from pathlib import Path

import numpy as np

from hrl_control.core.contract import Arrays
from hrl_control.core.errors import UserError
from hrl_control.core.storage import write_atomically

VERSION = 1


class Checkpoints:
    """The folder `checkpoint` of a run.

    A skill saves a trial before the planner does, and the last two trials are kept. So the
    planner's latest file always names a trial for which every learner has a file.
    """

    def __init__(self, run: Path) -> None:
        self.folder = run / "checkpoint"

    def latest(self) -> int:
        """Return the number of complete trials."""
        numbers = (path.stem.removeprefix("planner-") for path in self.folder.glob("planner-*.npz"))
        return max((int(number) for number in numbers if number.isdecimal()), default=0)

    def save(self, learner: str, trial: int, arrays: Arrays) -> None:
        for name, array in arrays.items():  # They could not be read back.
            if name == "version" or np.asarray(array).dtype.hasobject:
                raise UserError(
                    f"the {learner}'s array '{name}' needs another name, or plain numbers"
                )
        buffer = io.BytesIO()
        np.savez(buffer, **{"version": VERSION, **arrays})  # type: ignore[arg-type]
        write_atomically(self._path(learner, trial), buffer.getvalue())
        self._path(learner, trial - 2).unlink(missing_ok=True)

    def load(self, learner: str, trial: int) -> dict[str, np.ndarray]:
        """Return a learner's arrays after a trial. A new run has none after trial 0."""
        path = self._path(learner, trial)
        if trial == 0 and not path.exists():
            return {}
        try:
            with np.load(io.BytesIO(path.read_bytes()), allow_pickle=False) as file:
                arrays = dict(file)
            version = int(arrays.pop("version"))
        except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
            raise UserError(
                f"the checkpoint {path} cannot be read ({error}); restore it from a copy, or "
                f"delete planner-{trial}.npz to go back one trial"
            ) from None
        if version > VERSION:
            raise UserError(
                f"{path} has format {version}, and this release reads up to {VERSION}; "
                "upgrade hrl_control"
            )
        return arrays

    def _path(self, learner: str, trial: int) -> Path:
        return self.folder / f"{learner}-{trial}.npz"
