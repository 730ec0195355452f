"""The browser on a pseudo-terminal, for timing its frames."""

import fcntl
import os
import pty
import select
import struct
import subprocess
import termios
import time
from pathlib import Path

from harness import PROGRAM, Home

FRAME_END: bytes = b"\x1b[?2026l"


class Browser:
    def __init__(self, home: Home, columns: int = 160, rows: int = 45) -> None:
        self.rows: int = rows
        self.terminal, inside = pty.openpty()
        fcntl.ioctl(inside, termios.TIOCSWINSZ, struct.pack("HHHH", rows, columns, 0, 0))
        env = home.env | {"TERM": "xterm-256color", "COLORTERM": "truecolor"}
        self.began: float = time.perf_counter()
        self.process = subprocess.Popen([PROGRAM], stdin=inside, stdout=inside, stderr=inside, env=env)
        os.close(inside)

    def wait_for(self, mark: bytes) -> float:
        """Returns the time at which a frame holding `mark` was whole."""
        output = b""
        while mark not in output or FRAME_END not in output[output.index(mark) :]:
            if not select.select([self.terminal], [], [], 30)[0]:
                raise TimeoutError(f"no frame with {mark!r}")
            output += os.read(self.terminal, 1 << 20)
        return time.perf_counter()

    def drain(self, seconds: float) -> bytes:
        output, end = b"", time.perf_counter() + seconds
        while select.select([self.terminal], [], [], max(0, end - time.perf_counter()))[0]:
            output += os.read(self.terminal, 1 << 20)
        return output

    def press(self, keys: bytes, row: int = 1) -> float:
        """Seconds from the key to the end of the next frame that changes that row."""
        began = time.perf_counter()
        os.write(self.terminal, keys)
        return self.wait_for(f"\x1b[{row};".encode()) - began

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024

    def processor_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    def quit(self) -> int:
        os.write(self.terminal, b"\x03")
        try:
            while os.read(self.terminal, 1 << 20):
                pass
        except OSError:  # How a pseudo-terminal says that its other end has closed.
            pass
        os.close(self.terminal)
        return self.process.wait()
