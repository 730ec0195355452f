"""The torture of a shared folder: kills at random moments, and a folder that hangs, is full or is read-only."""

import fcntl
import os
import signal
import sqlite3
import time
from collections import Counter
from contextlib import closing

from harness import Home, expect, fresh_home
from machines import Editor, collection, notes


def timed(home: Home, *words: object) -> float:
    began = time.perf_counter()
    home.run(*words)
    return time.perf_counter() - began


def kills(count: int) -> None:
    """Three machines use one folder. A command is killed while it changes, sends, joins or takes in."""
    editor = Editor(1)
    outcomes: Counter[str] = Counter()
    with fresh_home() as first, fresh_home() as second, fresh_home() as third:
        homes, folder = [first, second, third], first.folder / "Sync"
        for home in homes:
            editor.edit(home)
        first.run("sync", "folder", folder)
        usual = timed(first, "rate", "Alien (1979)", 3)
        for _ in range(count):
            home = editor.chance.choice(homes)
            syncs = editor.chance.random() < 0.4
            words = ["sync", "folder", folder] if syncs else editor.command(home)
            before = notes(home)
            process = home.start(*words)
            time.sleep(editor.chance.uniform(0.3, 1.6) * usual)
            process.kill()
            out, err = process.communicate()
            expect(process.returncode in (0, -9), (words, err))
            after = notes(home)
            if not syncs:
                expect(after != before or not out, f"{words} was reported, and is not there")
                editor.done(before, after)
            outcomes["ended" if process.returncode == 0 else "killed"] += 1
        for home in homes * 3:
            home.run("sync", "folder", folder)
        editor.expect_agreement(homes)
        for home in homes:
            with closing(sqlite3.connect(home.library)) as database:
                expect(database.execute("PRAGMA integrity_check").fetchall() == [("ok",)], "the integrity check")
            expect(not home.json("sync", "folder")["warnings"], "a kill left something in the folder")
    expect(outcomes["killed"] > 0 and outcomes["ended"] > 0, f"the kills came at no useful time: {outcomes}")
    print(f"{count} kills around a shared folder: {dict(outcomes)}; three machines agree, with every note once")


def hanging() -> None:
    """A lease makes any other process that opens the marker wait, as a dead network mount would."""
    with fresh_home() as desk, fresh_home() as laptop:
        folder = desk.folder / "Sync"
        for home in (desk, laptop):
            home.run("sync", "folder", folder)
        signal.signal(signal.SIGIO, signal.SIG_IGN)
        marker = os.open(folder / "movies-folder.json", os.O_RDWR)
        try:
            fcntl.fcntl(marker, fcntl.F_SETLEASE, fcntl.F_WRLCK)
        except OSError:
            print("skipped, since this file system has no leases: a folder that hangs")
            return
        # The kernel breaks the lease in the end. A command that had waited for that would have sent its change.
        desk.run("watch", "Alien (1979)", "--note", "Waits")
        status = desk.json("sync", "folder")
        expect(status["waiting"] == 1 and "does not answer" in status["warnings"][0], status)
        os.close(marker)
        for home in (desk, laptop):
            home.run("sync")
        expect(notes(laptop) == ["Waits"] and collection(desk) == collection(laptop), "after a folder that hung")
    print("a folder that hangs: the command ends, and its change goes later")
