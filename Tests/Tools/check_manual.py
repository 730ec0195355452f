"""Runs the manual's examples as a reader would type them, and checks its links.

Each page gets a fresh home, and each example a pseudo-terminal. Every example must end with exit code 0. Pass
--verbose to see what they print.
"""

import fcntl
import http.client
import os
import pty
import re
import select
import shlex
import signal
import socket
import struct
import subprocess
import sys
import termios
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

from harness import PROGRAM, ROOT, Home, expect, fresh_home
from manual_fixtures import Services, furnish, services
from manual_pages import Example, broken_links, examples, fenced_commands, pages
from media_servers import Film, media_server
from terminal import FRAME_END

TIMEOUT_SECONDS: int = 20
TOKEN: str = "eyJ.stand.in"
PAGES_WITH_NO_TOKEN: set[str] = {"README.md", "getting-started.md"}
# For the examples that start with these words: a pattern for what they ask, and what the reader types.
ANSWERS: list[tuple[str, str, str]] = [
    ("movies auth login", r"hidden\): $", TOKEN + "\n"),
    ("movies source add", r"hidden\): $", "secret\n"),
    ('movies watch "Aftersun (2022)"', r"\[[Yy]/[Nn]\] $", "y\n"),
    ("movies import", r"Enter[^\n]*[:?\]] $", "\n"),
    ("movies match --review", r"skip[^\n]*stop", "y"),
]
# These addresses are only read or shown, and never fetched.
UNFETCHED: re.Pattern[str] = re.compile(r"--url \S+|https://www\.themoviedb\.org/list/\d+")
ESCAPES: re.Pattern[str] = re.compile(r"\x1b\[[0-9;?<>]*[a-zA-Z]|\r")

LAN_ADDRESS: str = "192.168.77.1"
NAMESPACE: list[str] = ["unshare", "--map-root-user", "--net", "sh", "-ec"]
MAKE_LAN: str = f"""PATH=$PATH:/usr/sbin; ip link set lo up; ip link add lan type bridge
ip address add {LAN_ADDRESS}/24 dev lan; ip link set lan up; ip route add default dev lan"""


class Failure(Exception):
    pass


class Terminal:
    """One line of shell, running on a pseudo-terminal."""

    def __init__(self, home: Home, command: str) -> None:
        self.terminal, inside = pty.openpty()
        fcntl.ioctl(inside, termios.TIOCSWINSZ, struct.pack("HHHH", 50, 110, 0, 0))
        shell = ["setsid", "--ctty", "bash", "-o", "pipefail", "-c", command]
        self.process = subprocess.Popen(
            shell, cwd=home.folder, env=home.env, stdin=inside, stdout=inside, stderr=inside
        )
        os.close(inside)
        self.output: bytes = b""

    @property
    def text(self) -> str:
        return ESCAPES.sub("", self.output.decode(errors="replace"))

    def read(self) -> bool:
        """Waits for more output. Returns False once the command has ended."""
        if not select.select([self.terminal], [], [], TIMEOUT_SECONDS)[0]:
            raise self.fail("It hangs, or asks something that ANSWERS lacks")
        try:
            more = os.read(self.terminal, 1 << 16)
        except OSError:  # This is how a pseudo-terminal says that its other end has closed.
            return False
        self.output += more
        return bool(more)

    def wait_for(self, mark: bytes) -> None:
        while mark not in self.output:
            if not self.read():
                raise self.fail("It ended too soon")

    def type(self, keys: str) -> None:
        time.sleep(0.2)  # A prompt drops the keys that come before it is ready.
        os.write(self.terminal, keys.encode())

    def finish(self, answers: dict[str, str]) -> str:
        """Answers the command's questions until it ends, and returns what it printed."""
        answered = 0
        while self.read():
            for question, keys in answers.items():
                if re.search(question, self.text[answered:]):
                    answered = len(self.text)
                    self.type(keys)
        if self.process.wait():
            raise self.fail(f"Its exit code is {self.process.returncode}")
        os.close(self.terminal)
        return self.text

    def fail(self, reason: str) -> Failure:
        if self.process.poll() is None:
            os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
        os.close(self.terminal)
        return Failure(f"{reason}. It printed:\n{self.text}")


def start_web_app(home: Home, command: str, host: str, port: int) -> Terminal:
    """Starts the web app, and asks it for the page that pairs a device."""
    app = Terminal(home, command)
    app.wait_for(b"Scan this")
    connection = http.client.HTTPConnection(host, port, timeout=TIMEOUT_SECONDS)
    try:
        connection.request("GET", "/pair")
        response = connection.getresponse()
        is_page = response.status == 200 and b"<form" in response.read()
    except OSError as error:
        raise app.fail(f"It gave no answer: {error}")
    if not is_page:
        raise app.fail(f"It gave status {response.status}, and no pairing page")
    return app


def stop_web_app(app: Terminal) -> str:
    app.type("\x03")
    return app.finish({})


def prepare(home: Home) -> None:
    (home.folder / "bin").mkdir()
    (home.folder / "bin/movies").symlink_to(PROGRAM)
    home.env |= {"PATH": f"{home.folder}/bin:{home.env['PATH']}", "TERM": "xterm-256color", "PAGER": ""}


def serve_on_lan(command: str) -> None:
    """Runs one example. This process must be in a network namespace of its own."""
    expect({name for _, name in socket.if_nameindex()} >= {"lan"}, "--lan is only for the check's own namespace")
    with fresh_home() as home:
        prepare(home)
        print(stop_web_app(start_web_app(home, command, LAN_ADDRESS, 1895)))


@dataclass
class Report:
    passed: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


class Reader:
    """Follows one page from its top."""

    def __init__(self, home: Home, tmdb: Services, media_url: str, has_token: bool) -> None:
        self.home: Home = home
        self.hosts: dict[str, str] = {r"http://(nas|tv):\d+": media_url, r"https://letterboxd\.com": tmdb.url}
        # A web app keeps running until the next one starts, since `serve pair` needs one.
        self.web_app: Terminal | None = None
        prepare(home)
        furnish(home.folder)
        home.env |= {"MOVIES_TMDB_URL": f"{tmdb.url}/3", "MOVIES_TMDB_RATE": "0"}
        home.env |= {"http_proxy": tmdb.url, "https_proxy": tmdb.url, "no_proxy": "127.0.0.1"}
        if has_token:
            home.env["MOVIES_TMDB_TOKEN"] = TOKEN
        # The videos are empty, so a player that does nothing stands in. check_player.py runs the real mpv.
        home.run("config", "player", "true")

    def on_loopback(self, command: str) -> str:
        for pattern, origin in self.hosts.items():
            command = re.sub(pattern, origin, command)
        if re.search(r"://(?!127\.0\.0\.1:)", UNFETCHED.sub("", command)):
            raise Failure("It names a host that has no stand-in.")
        return command

    def run(self, example: Example) -> str:
        """Returns what the example printed."""
        if not example.runs_movies:
            raise Failure("It is neither for movies nor for another known program.")
        command = self.on_loopback(example.command)
        if command == "movies":
            app = Terminal(self.home, command)
            app.wait_for(FRAME_END)
            app.type("q")
            return app.finish({})
        if needs_lan(example):
            inside = shlex.join([sys.executable, "-B", __file__, "--lan", command])
            result = subprocess.run([*NAMESPACE, f"{MAKE_LAN}; exec {inside}"], capture_output=True, text=True)
            if result.returncode:
                raise Failure(result.stderr)
            return result.stdout
        if re.match(r"movies serve($| -)", command):
            self.close()
            with socket.create_server(("127.0.0.1", 0)) as probe:
                port = probe.getsockname()[1]
            self.web_app = start_web_app(self.home, f"{command} --listen 127.0.0.1:{port}", "127.0.0.1", port)
            return self.web_app.text
        answers = {question: keys for start, question, keys in ANSWERS if command.startswith(start)}
        return Terminal(self.home, command).finish(answers)

    def close(self) -> None:
        app, self.web_app = self.web_app, None
        if app:
            stop_web_app(app)


def needs_lan(example: Example) -> bool:
    return example.runs_movies and "--lan" in example.command.split()


def why_no_lan() -> str | None:
    try:
        trial = subprocess.run([*NAMESPACE, MAKE_LAN], capture_output=True, text=True)
    except FileNotFoundError as error:
        return str(error)
    return f"exit code {trial.returncode}, {trial.stderr.strip()}" if trial.returncode else None


def follow(page: Path, tmdb: Services, media_url: str, lan_fault: str | None) -> Report:
    report = Report(faults=list(fenced_commands(page)))
    with fresh_home() as home:
        reader = Reader(home, tmdb, media_url, has_token=page.name not in PAGES_WITH_NO_TOKEN)
        for example in examples(page):
            if example.is_for_another_program:
                report.remarks.append(f"Not run, as it is for another program: {example}")
            elif needs_lan(example) and lan_fault:
                report.remarks.append(f"SKIPPED, as no network could be made for it ({lan_fault}): {example}")
            else:
                try:
                    report.passed.append(f"$ {example}\n{reader.run(example)}")
                except Failure as failure:
                    report.faults.append(f"{example}\n{failure}")
        try:
            reader.close()
        except Failure as failure:
            report.faults.append(f"{page.name}: stopping the web app\n{failure}")
    return report


def main() -> None:
    faults = [fault for page in [*pages(), ROOT / "CHANGELOG.md"] for fault in broken_links(page)]
    # The page of commands is generated from the commands' declarations.
    to_follow = [page for page in pages() if page.name != "commands.md"]
    lan_fault = why_no_lan()
    played = [Film(348, "Alien", 1979, played_at=1_700_000_000), Film(949, "Heat", 1995)]
    with services() as tmdb, media_server(played) as media, ThreadPoolExecutor(4) as pool:
        reports = list(pool.map(lambda page: follow(page, tmdb, media.url, lan_fault), to_follow))
        faults += [f"An example tried to reach {host}" for host in tmdb.other_hosts]
    for report in reports:
        faults += report.faults
        for line in (report.passed if "--verbose" in sys.argv else []) + report.remarks:
            print(line)
    count = sum(len(report.passed) for report in reports)
    expect(not faults, "\n\n".join(faults))
    expect(count > 0, "no example was found")
    print(f"The manual's links hold, and {count} examples ran.")


if __name__ == "__main__":
    if sys.argv[1:2] == ["--lan"]:
        serve_on_lan(sys.argv[2])
    else:
        main()
