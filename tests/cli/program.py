"""Running the real program from a test. THRONG names it, and FAULTY_THRONG its faulty twin."""

import os
import subprocess
import tempfile
import unittest
from collections.abc import Callable
from pathlib import Path

Result = subprocess.CompletedProcess[bytes]

ON_CPU = ["--backend=cpu", "--threads=1"]
HAS_SQLITE = os.environ.get("HAS_SQLITE") == "1"
HAS_CAIRO = os.environ.get("HAS_CAIRO") == "1"


class ProgramTest(unittest.TestCase):
    """Each test has a folder of its own, in which the program runs."""

    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def start(
        self, *words: str, prepare: Callable[[], object] | None = None, **faults: str
    ) -> subprocess.Popen[bytes]:
        program = os.environ["FAULTY_THRONG" if faults else "THRONG"]
        return subprocess.Popen(
            [program, *words],
            cwd=self.folder,
            env={**os.environ, **faults},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            preexec_fn=prepare,
        )

    def finish(self, run: subprocess.Popen[bytes], *statuses: int) -> Result:
        with run:
            try:
                out, err = run.communicate(timeout=120)
            finally:
                run.kill()
        self.assertIn(run.returncode, statuses or [0], err)
        self.assertNotIn(b"Sanitizer", err)
        return subprocess.CompletedProcess(run.args, run.returncode, out, err)

    def throng(self, *words: str, status: int = 0) -> Result:
        return self.finish(self.start(*words), status)
