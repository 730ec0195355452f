"""The web app, run on loopback for a check or a benchmark."""

import http.client
import json
import signal
import socket
import subprocess
import urllib.parse
from collections.abc import Iterator
from contextlib import contextmanager

from harness import Home, expect


class Server:
    """It keeps its port, so that it can be killed and started again at the same address."""

    def __init__(self, home: Home, name: str = "127.0.0.1") -> None:
        self.home: Home = home
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port: int = probe.getsockname()[1]
        self.url: str = f"http://{name}:{self.port}/"
        self.process: subprocess.Popen[str]
        self.pair_url: str
        self.start()

    def start(self) -> None:
        self.process = self.home.start("serve", "--listen", f"127.0.0.1:{self.port}", "--url", self.url, "--json")
        assert self.process.stdout
        self.pair_url = json.loads(self.process.stdout.readline())["pair_url"]

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()

    def stop(self) -> None:
        self.process.send_signal(signal.SIGTERM)
        _, err = self.process.communicate(timeout=60)
        expect(self.process.returncode == 0, f"SIGTERM gave {self.process.returncode}: {err}")

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)

    def cookie(self) -> dict[str, str]:
        """Pairs as a browser would, and returns the header that it then sends."""
        connection = self.connect()
        connection.request("POST", "/pair", urllib.parse.urlsplit(self.pair_url).query)
        return {"Cookie": connection.getresponse().headers["Set-Cookie"].split(";")[0]}


@contextmanager
def serving(home: Home, name: str = "127.0.0.1") -> Iterator[Server]:
    server = Server(home, name)
    try:
        yield server
        server.stop()
    finally:
        server.process.kill()
