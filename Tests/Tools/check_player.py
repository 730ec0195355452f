"""Scans and plays small videos with the real mediainfo and mpv, on no screen and with no TMDB."""

import os
import signal
import subprocess
import time
from pathlib import Path

from harness import Home, expect, fresh_home

SECONDS: int = 20


def make_video(path: Path, size: str = "64x36") -> None:
    """With German sound and French subtitles, and a key frame every second."""
    subtitles = path.parent.parent / "words.srt"
    subtitles.write_text("1\n00:00:00,000 --> 00:00:01,000\nBonjour\n")
    command = ["ffmpeg", "-v", "error", "-f", "lavfi", "-i", f"color=s={size}:r=5:d={SECONDS}"]
    command += ["-f", "lavfi", "-i", f"sine=d={SECONDS}", "-i", str(subtitles), "-c:v", "mpeg4", "-g", "5"]
    command += ["-c:a", "mp2", "-metadata:s:a", "language=ger", "-metadata:s:s", "language=fre", f"file:{path}"]
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL)


def set_player(home: Home, *settings: str, script: str = "") -> None:
    folder = home.folder / ".config/mpv"
    (folder / "scripts").mkdir(parents=True, exist_ok=True)
    (folder / "mpv.conf").write_text("\n".join(["vo=null", "ao=null", "ytdl=no", "speed=10", *settings]))
    (folder / "scripts/viewer.lua").write_text(script)


def at(seconds: float, *command: str) -> str:
    """A script that does, once, what a viewer would do with a key."""
    words = ", ".join(f'"{word}"' for word in command)
    action = f"if t and t >= {seconds} and not done then done = true; mp.commandv({words}) end"
    return f'mp.observe_property("time-pos", "number", function(_, t) {action} end)'


def viewings(home: Home) -> list[str]:
    return sorted(entry["film"]["title"] for entry in home.json("diary"))


def check_scan(home: Home, disk: Path) -> None:
    make_video(disk / "Whole (2001).mkv", "1920x800")
    for name in ["Halves (2002)-cd1", "Halves (2002)-cd2", "Skipped (2003)", "Cut (2004)", "Stopped (2005)"]:
        make_video(disk / f"{name}.mkv")
    make_video(disk / "--quit $(touch ran) {tmdb-949}.mkv")
    os.truncate(disk / "Cut (2004).mkv", (disk / "Cut (2004).mkv").stat().st_size // 3)
    (disk / "Junk (2006).mkv").write_text("no video")
    before = {path: path.stat().st_mtime_ns for path in [disk, *disk.iterdir()]}

    expect("Junk" in " ".join(home.json("scan", disk)["warnings"]), "junk was not reported")
    expect(before == {path: path.stat().st_mtime_ns for path in [disk, *disk.iterdir()]}, "the scan wrote there")
    found = home.json("copies", "resolution:1080p", "audio:de", "subtitles:french")
    expect([copy["film"]["title"] for copy in found] == ["Whole"], found)
    halves = home.json("copies", "halves")
    expect(len(halves) == 1 and abs(halves[0]["seconds"] - 2 * SECONDS) < 1, halves)


def check_play(home: Home) -> None:
    set_player(home, script=at(SECONDS / 2, "quit"))
    expect("goes on at 0:00:1" in home.json("play", "Whole")["message"], "half a film did not keep its place")
    set_player(home, script=at(2, "seek", "100", "absolute-percent"))
    home.run("play", "Skipped")
    set_player(home)
    home.run("play", "Cut")
    expect(viewings(home) == [], "half a film, a seek or a cut-off file was logged")

    # It would quit at once if it began again from the start.
    set_player(home, script=at(0, "quit").replace("t >= 0", "t < 5"))
    home.run("play", "Whole")
    set_player(home)
    home.run("play", "Halves")
    expect(viewings(home) == ["Halves", "Whole"], viewings(home))
    expect(home.json("play", "tmdb:949")["logged"] and not (home.folder / "ran").exists(), "a name was not a name")

    junk = home.start("play", "Junk")
    expect("could not play" in junk.communicate()[1] and junk.returncode == 1, "junk did not fail")


def check_interrupt(home: Home) -> None:
    """Ctrl-C reaches both programs, and the place is kept."""
    mark = home.folder / "playing"
    set_player(home, "speed=3", script=at(3, "run", "touch", str(mark)))
    command = [str(home.program), "play", "Stopped", "--json"]
    with subprocess.Popen(command, env=home.env, stdout=subprocess.PIPE, text=True, start_new_session=True) as process:
        while not mark.exists() and process.poll() is None:
            time.sleep(0.02)
        os.killpg(process.pid, signal.SIGINT)
        expect("goes on at" in process.communicate()[0], "Ctrl-C lost the place")


def main() -> None:
    with fresh_home() as home:
        disk = home.folder / "Films"
        disk.mkdir()
        check_scan(home, disk)
        check_play(home)
        check_interrupt(home)
    print("mediainfo and mpv work as expected.")


if __name__ == "__main__":
    main()
