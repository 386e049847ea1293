"""The package's executables as processes. Most are forked from one that has done the imports."""

import multiprocessing
import os
import signal
import subprocess
import sys
from contextlib import contextmanager
from importlib.metadata import entry_points
from pathlib import Path
from threading import Thread

FORKS = multiprocessing.get_context("forkserver")
FORKS.set_forkserver_preload(["warm"])
os.environ["PYTHONPATH"] = os.pathsep.join(
    filter(None, [str(Path(__file__).parent), os.environ.get("PYTHONPATH")])
)  # Before Python 3.13, the fork server does not get this process's sys.path.


class Child:
    """Its output is read as it comes, since a full pipe would stall it."""

    def __init__(self, arguments):
        reader, writer = FORKS.Pipe(duplex=False)
        self._process = FORKS.Process(target=_run, args=(arguments, {**os.environ}, writer))
        self._process.start()
        writer.close()
        self.pid, self._chunks = self._process.pid, []
        self._reading = Thread(target=self._read, args=(reader,), daemon=True)
        self._reading.start()

    def _read(self, reader):
        while chunk := os.read(reader.fileno(), 2**16):
            self._chunks.append(chunk)

    @property
    def returncode(self):
        return self._process.exitcode

    def poll(self):
        return self.returncode

    def send_signal(self, number):
        if self.returncode is None:
            os.kill(self.pid, number)

    def kill(self):
        self._process.kill()

    def wait(self, seconds=120):
        self._process.join(seconds)
        assert self.returncode is not None, "it has not ended"
        return self.returncode

    def output(self):
        """Wait for its end, and return all that it wrote."""
        self.wait(240)
        self._reading.join(60)
        assert not self._reading.is_alive(), "a process that it started has outlived it"
        return b"".join(self._chunks).decode()

    def end(self):
        """A killed node can leave the shared memory of Fast DDS locked for its peers."""
        self.send_signal(signal.SIGCONT)
        self.send_signal(signal.SIGINT)
        self._process.join(10)
        self.kill()
        print(self.output(), end="")  # pytest shows it if the test fails.


def _run(arguments, environment, output):
    os.environ.clear()
    os.environ.update(environment)
    for stream in (1, 2):
        os.dup2(output.fileno(), stream)
    sys.argv = arguments
    sys.exit(_entry_point(arguments[0]).load()())


def _entry_point(executable):
    (entry,) = entry_points(group="console_scripts", name=executable)
    return entry


@contextmanager
def process(*arguments):
    """Start one of the package's executables, and end it if it outlives the block."""
    child = Child(list(map(str, arguments)))
    try:
        yield child
    finally:
        child.end()


@contextmanager
def new_interpreter(*arguments):
    """Start `hrl` as a user's shell does, for a test of how it starts, ends or starts others."""
    entry = _entry_point("hrl")
    code = f"from {entry.module} import {entry.attr} as main; raise SystemExit(main())"
    command = [sys.executable, "-c", code, *map(str, arguments)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as child:
        try:
            yield child
        finally:
            child.kill()


def finished(*arguments, status=0):
    """Run the command in a process of its own, and return its output."""
    with process("hrl", *arguments) as child:
        assert child.wait(240) == status
        return child.output()
