"""Shares a collection through real carriers: two Syncthing instances on loopback, and a local git repository."""

import socket
import subprocess
import time
import xml.etree.ElementTree as ElementTree
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from harness import Home, expect, fresh_home, write_csv
from machines import Editor

# Syncthing's defaults reach out to the local network and to its makers. All of that is off before it first starts.
OPTIONS: dict[str, str] = {
    "globalAnnounceEnabled": "false",
    "localAnnounceEnabled": "false",
    "announceLANAddresses": "false",
    "relaysEnabled": "false",
    "natEnabled": "false",
    "stunKeepaliveStartS": "0",
    "autoUpgradeIntervalH": "0",
    "urAccepted": "-1",
    "crashReportingEnabled": "false",
    "startBrowser": "false",
    "reconnectionIntervalS": "5",
}
PATIENCE: int = 240


def folder(home: Home) -> Path:
    return home.folder / "Sync"


def files(home: Home) -> set[str]:
    return {path.name for path in folder(home).glob("changes/[0-9a-f]*")}


def share(name: str, homes: list[Home], editor: Editor, carry: Callable[[], None]) -> None:
    """The machines have joined apart. Each round they edit apart too, and then the carrier does its work."""
    for _ in range(3):
        for home in homes * 4:
            editor.edit(home)
        for _ in range(4):
            carry()
            for home in homes:
                home.run("sync")
            if all(files(home) == files(homes[0]) for home in homes):
                break
        editor.expect_agreement(homes)
    for home in homes:
        status = home.json("sync", "folder")
        expect(status["state"] == "ok" and not status["warnings"] and not status["waiting"], status)
        expect(len(home.json("diary", "title:imported")) == 20, "the export that both imported is not there once")
    print(f"{name}: both machines agree, and hold all {len(editor.kept)} notes once")


def join_apart(homes: list[Home], editor: Editor) -> None:
    rows = [(f"Imported {number}", 2000, f"2020-01-{number + 1:02}") for number in range(20)]
    for home in homes:
        home.run("import", write_csv(home.folder / "diary.csv", ["Title", "Year", "WatchedDate"], rows))
        editor.edit(home)
        home.run("sync", "folder", folder(home))


def free_address() -> str:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"tcp://127.0.0.1:{probe.getsockname()[1]}"


def make_device(home: Home) -> str:
    """Makes its keys without starting it, and returns its id."""
    command = ["syncthing", "generate", f"--home={home.folder}/syncthing", "--no-default-folder", "--skip-port-probing"]
    subprocess.run(command, env=home.env, check=True, capture_output=True)
    return ElementTree.parse(home.folder / "syncthing/config.xml").findall("device")[0].attrib["id"]


def configure(home: Home, own: str, addresses: dict[str, str]) -> None:
    path = home.folder / "syncthing/config.xml"
    tree = ElementTree.parse(path)
    root = tree.getroot()
    for name, value in (OPTIONS | {"listenAddress": addresses[own]}).items():
        (option,) = root.findall(f"options/{name}")
        option.text = value
    root.findall("gui")[0].set("enabled", "false")
    root.remove(root.findall("device")[0])
    settings = {"id": "movies", "path": str(folder(home)), "rescanIntervalS": "1", "fsWatcherEnabled": "false"}
    shared = ElementTree.SubElement(root, "folder", settings)
    ElementTree.SubElement(shared, "minDiskFree", unit="%").text = "0"
    root.findall("options/minHomeDiskFree")[0].text = "0"
    for device, address in addresses.items():
        ElementTree.SubElement(shared, "device", id=device)
        ElementTree.SubElement(ElementTree.SubElement(root, "device", id=device), "address").text = address
    tree.write(path)


@contextmanager
def running_syncthing(home: Home) -> Iterator[None]:
    command = ["syncthing", "serve", f"--home={home.folder}/syncthing", "--no-browser", "--no-restart", "--no-upgrade"]
    with (home.folder / "syncthing.log").open("w") as log:
        with subprocess.Popen(command, env=home.env, stdout=log, stderr=log) as process:
            try:
                yield
            finally:
                process.terminate()


def through_syncthing(homes: list[Home], editor: Editor) -> None:
    def carry() -> None:
        deadline = time.monotonic() + PATIENCE
        while files(homes[0]) != files(homes[1]):
            expect(time.monotonic() < deadline, [(home.folder / "syncthing.log").read_text() for home in homes])
            time.sleep(0.2)

    devices = [make_device(home) for home in homes]
    addresses = {device: free_address() for device in devices}
    with ExitStack() as stack:
        for home, device in zip(homes, devices):
            configure(home, device, addresses)
            stack.enter_context(running_syncthing(home))
        share("Syncthing", homes, editor, carry)


def through_git(homes: list[Home], editor: Editor) -> None:
    origin = homes[0].folder / "origin.git"

    def git(home: Home, *words: object) -> None:
        author = ["-c", "user.name=movies", "-c", "user.email=movies@localhost"]
        result = subprocess.run(["git", *author, *map(str, words)], cwd=folder(home), env=home.env, capture_output=True)
        expect(result.returncode == 0, (words, result.stdout, result.stderr))

    def carry() -> None:
        for home in homes * 2:
            git(home, "add", "--all")
            git(home, "commit", "--allow-empty", "--message", "Carry")
            git(home, "pull", "--no-rebase", "--no-edit", "--allow-unrelated-histories", origin, "main")
            git(home, "push", origin, "main")

    git(homes[0], "init", "--bare", "--initial-branch=main", origin)
    for home in homes:
        git(home, "init", "--initial-branch=main")
    git(homes[0], "commit", "--allow-empty", "--message", "Start")
    git(homes[0], "push", origin, "main")
    share("git", homes, editor, carry)


def main() -> None:
    for seed, carrier in enumerate([through_git, through_syncthing]):
        with fresh_home() as desk, fresh_home() as laptop:
            editor = Editor(seed)
            join_apart([desk, laptop], editor)
            carrier([desk, laptop], editor)


if __name__ == "__main__":
    main()
