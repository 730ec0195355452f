"""Installs the program both ways, completes in real shells, and builds the manual's example against a git URL."""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from harness import ROOT, Home, expect

SYSTEM_PATH: str = "/usr/bin:/bin"
# A title that would run a command, were it ever taken for shell.
SLY: str = 'Sly $(touch acted) `touch acted` "q" it\'s: !! *'


def run(*words: object, folder: Path = ROOT, env: dict[str, str] | None = None) -> str:
    result = subprocess.run(list(map(str, words)), cwd=folder, env=env, capture_output=True, text=True)
    if result.returncode:
        sys.exit(f"FAILED: {words}\n{result.stdout}{result.stderr}")
    return result.stdout


def main_job(program: Path, folder: Path) -> None:
    """With no toolchain on the path, and none among the libraries that it loads."""
    env = {"HOME": str(folder), "PATH": SYSTEM_PATH}
    run(program, "list", "add", "Space horror", "Alien (1979)", "tmdb:679", folder=Path("/"), env=env)
    expect(run(program, "list", "show", "space horror", env=env).count("\n") == 2, "the main job")
    expect("swift" not in run("ldd", program, env=env), "the Swift runtime is linked in")


def complete_in(shell: str, prefix: Path, folder: Path) -> None:
    home = Home(folder)
    home.env |= {"PATH": f"{prefix}/bin:{SYSTEM_PATH}", "SHELL": "/bin/sh"}
    run(prefix / "bin/movies", "list", "add", "Space horror", SLY, "--local", env=home.env)
    run(prefix / "bin/movies", "watch", SLY, "--local", "--tag", "Film club `touch acted`", env=home.env)
    start, setup = {
        "bash": ("bash --norc", f"source {prefix}/share/bash-completion/completions/movies"),
        "zsh": ("zsh -f", f"fpath+={prefix}/share/zsh/site-functions; autoload compinit; compinit -u"),
        "fish": ("fish --no-config", f"source {prefix}/share/fish/vendor_completions.d/movies.fish"),
    }[shell]

    def tmux(*words: str) -> str:
        return run("tmux", "-f", "/dev/null", "-S", folder / "tmux", *words, folder=folder, env=home.env)

    def enter(keys: list[str], result: str) -> str:
        tmux("send-keys", *keys, f" > draft; mv draft {result}", "Enter")
        for _ in range(300):
            if (folder / result).exists():
                return (folder / result).read_text()
            time.sleep(0.1)
        sys.exit(f"FAILED: {shell} never finished {keys}\n{tmux('capture-pane', '-p')}")

    tmux("new-session", "-d", "-x", "200", start)
    try:
        enter([setup + "; echo"], "ready")
        lines = [
            ["movies lis", "Tab", "mov", "Tab", "--offl", "Tab", "Spa", "Tab", "Sl", "Tab", "1"],
            ['movies show "Sl', "Tab"],
            ["movies find ta", "Tab", "Fil", "Tab"],
        ]
        for number, keys in enumerate(lines):
            expect(SLY in enter(keys, f"result{number}"), f"{shell}: {keys}\n{tmux('capture-pane', '-p')}")
        expect(not (folder / "acted").exists(), f"a title acted in {shell}")
    finally:
        tmux("kill-server")


class OneFilm(BaseHTTPRequestHandler):
    """As much of TMDB as the manual's example asks for."""

    def do_GET(self) -> None:
        film = {"id": 348, "title": "Alien", "release_date": "1979-05-25", "poster_path": "/alien.jpg"}
        answers = {
            "/3/search/movie": {"results": [film]},
            "/3/movie/348": film | {"credits": {"crew": [{"id": 578, "name": "Ridley Scott", "job": "Director"}]}},
            "/3/configuration": {"images": {"secure_base_url": f"http://{self.headers['Host']}/"}},
        }
        bodies = {path: json.dumps(answer).encode() for path, answer in answers.items()}
        bodies["/w342/alien.jpg"] = (ROOT / "Tests/Fixtures/poster.jpg").read_bytes()
        body = bodies.get(self.path.partition("?")[0])
        self.send_response(200 if body else 404)
        self.end_headers()
        self.wfile.write(body or b"")

    def log_message(self, format: str, *args: object) -> None:
        pass


def build_example(folder: Path) -> None:
    source = folder / "movies"
    for name in run("git", "ls-files", "--cached", "--others", "--exclude-standard").splitlines():
        if (ROOT / name).is_file():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, source / name)
    for words in [
        "init -q -b main",
        "add .",
        "-c user.name=test -c user.email=test@localhost commit -qm test",
    ]:
        run("git", *shlex.split(words), folder=source)
    manifest, program = re.findall(r"```swift\n(.*?)```", (ROOT / "docs/library.md").read_text(), re.S)[:2]
    example = folder / "example"
    (example / "Sources/Example").mkdir(parents=True)
    (example / "Package.swift").write_text(re.sub(r'url: "[^"]*"', f'url: "{source.as_uri()}"', manifest))
    (example / "Sources/Example/main.swift").write_text(program)
    with ThreadingHTTPServer(("127.0.0.1", 0), OneFilm) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        env = os.environ | {"MOVIES_TMDB_URL": f"http://127.0.0.1:{server.server_port}/3", "MOVIES_TMDB_TOKEN": "eyJ.a"}
        output = run("swift", "run", folder=example, env=env)
        server.shutdown()
    lines = ["Alien, by Ridley Scott", "posters/alien.jpg", "[]", '["Space horror: 0"]', '["Space horror: 1"]']
    expect(output.splitlines() == lines, output)
    saved = Home(folder / "reader").json("--library", example / "example.sqlite", "list", "show", "Space horror")
    expect([film["directors"] for film in saved] == [["Ridley Scott"]], saved)


def main() -> None:
    with tempfile.TemporaryDirectory(prefix="movies-") as name:
        folder = Path(name)
        prefix = folder / "prefix"
        run("make", "install", f"PREFIX={prefix}")
        main_job(prefix / "bin/movies", folder / "installed")
        expect(
            "list add" in run("man", "-l", prefix / "share/man/man1/movies.1", env=os.environ | {"MANWIDTH": "200"}),
            "the man page",
        )
        for shell in ("bash", "zsh", "fish"):
            complete_in(shell, prefix, folder / shell)
        run("make", "uninstall", f"PREFIX={prefix}")
        expect(not [path for path in prefix.rglob("*") if path.is_file()], "uninstall leaves nothing")

        package = run("make", "--no-print-directory", "deb").splitlines()[-1]
        depends = run("dpkg-deb", "--field", package, "Depends")
        expect(all(name in depends for name in ("libcurl4", "libsqlite3-0", "libchafa0", "ca-certificates")), depends)
        run("dpkg-deb", "--extract", package, folder / "deb")
        main_job(folder / "deb/usr/bin/movies", folder / "packaged")
        build_example(folder)
    print("installed, packaged, completed in three shells, and built as a dependency")


if __name__ == "__main__":
    main()
