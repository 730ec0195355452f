"""Scans and plays small videos with the real mediainfo and mpv, on no screen and with a small TMDB on loopback."""

import json
import os
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from harness import Home, Json, StandIn, expect, fresh_home

SECONDS: int = 20
AUTOLOAD: Path = Path("/usr/share/doc/mpv/examples/lua/autoload.lua")
# For a system that installs no documentation, as slim containers don't.
SMALL_AUTOLOAD: str = """
local utils = require "mp.utils"
mp.register_event("start-file", function()
  if mp.get_property_number("playlist-count") > 1 then return end
  local folder, own = utils.split_path(mp.get_property("path"))
  local names = utils.readdir(folder, "files")
  table.sort(names)
  for _, name in ipairs(names) do
    if name > own and name:match("%.mkv$") then mp.commandv("loadfile", folder .. name, "append") end
  end
end)
"""
# Its runtime is one minute, which a video of FILM_SECONDS is taken to have been rounded to.
FILM: Json = {"id": 7, "title": "Brief", "release_date": "2001-01-01", "runtime": 1}
FILM_NAME: str = "Brief (2001) {tmdb-7}"
FILM_SECONDS: int = 40


@contextmanager
def server() -> Iterator[tuple[str, list[str]]]:
    """Knows only FILM. Yields its address and the paths that it was asked for."""
    asked: list[str] = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            asked.append(self.path)
            is_known = self.path.split("?")[0] == "/3/movie/7"
            self.send_response(200 if is_known else 404)
            self.end_headers()
            self.wfile.write(json.dumps(FILM if is_known else {"status_code": 34}).encode())

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as listener:
        threading.Thread(target=listener.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{listener.server_port}", asked
        finally:
            listener.shutdown()


def make_video(path: Path, size: str = "64x36", seconds: int = SECONDS, options: tuple[str, ...] = ()) -> None:
    """With two German sound tracks, two of French subtitles in Matroska, and a key frame every second."""
    subtitles = path.parent.parent / "words.srt"
    subtitles.write_text("1\n00:00:00,000 --> 00:00:01,000\nBonjour\n")
    command = ["ffmpeg", "-v", "error", "-f", "lavfi", "-i", f"color=s={size}:r=5:d={seconds}"]
    command += ["-f", "lavfi", "-i", f"sine=d={seconds}", "-i", str(subtitles), "-map", "0", "-map", "1", "-map", "1"]
    command += ["-map", "2", "-map", "2", "-metadata:s:s", "language=fre"] if path.suffix == ".mkv" else []
    command += ["-c:v", "mpeg4", "-g", "5", "-c:a", "mp2", "-b:a", "32k", "-metadata:s:a", "language=ger"]
    subprocess.run([*command, *options, f"file:{path}"], check=True, stdin=subprocess.DEVNULL)


def make_cut(path: Path, spans: list[tuple[int, int]], linked: Path | None = None) -> None:
    """A Matroska file whose ordered chapters play those spans, and then the whole of a `linked` file that it makes."""
    raw, chapters, uid = path.parent.parent / "raw.mkv", path.parent.parent / "chapters.xml", "ab" * 16
    make_video(raw, options=("-y",))

    def chapter(start: int, end: int, more: str = "") -> str:
        times = f"<ChapterTimeStart>00:00:{start:02}</ChapterTimeStart><ChapterTimeEnd>00:00:{end:02}</ChapterTimeEnd>"
        return f"<ChapterAtom>{times}{more}</ChapterAtom>"

    atoms = "".join(chapter(start, end) for start, end in spans)
    if linked:
        subprocess.run(["mkvmerge", "-q", "-o", linked, "--segment-uid", uid, raw], check=True)
        atoms += chapter(0, SECONDS, f'<ChapterSegmentUID format="hex">{uid}</ChapterSegmentUID>')
    edition = f"<EditionEntry><EditionFlagOrdered>1</EditionFlagOrdered>{atoms}</EditionEntry>"
    chapters.write_text(f'<?xml version="1.0"?><Chapters>{edition}</Chapters>')
    subprocess.run(["mkvmerge", "-q", "-o", path, "--chapters", chapters, raw], check=True)


def set_player(home: Home, *settings: str, script: str = "") -> None:
    """mpv's own autoload script is always on. It puts every video of the folder on the playlist."""
    folder = home.folder / ".config/mpv"
    (folder / "scripts").mkdir(parents=True, exist_ok=True)
    (folder / "mpv.conf").write_text("\n".join(["vo=null", "ao=null", "ytdl=no", "speed=10", *settings]))
    (folder / "scripts/viewer.lua").write_text(script)
    (folder / "scripts/autoload.lua").write_text(AUTOLOAD.read_text() if AUTOLOAD.exists() else SMALL_AUTOLOAD)


def at(seconds: float, *command: str) -> str:
    """A script that does, once, what a viewer would do with a key."""
    words = ", ".join(f'"{word}"' for word in command)
    action = f"if t and t >= {seconds} and not done then done = true; mp.commandv({words}) end"
    return f'do local done; mp.observe_property("time-pos", "number", function(_, t) {action} end) end'


def noting(home: Home, *properties: str) -> str:
    """A script that writes those properties to the file `noted` when a video has opened."""
    values = ' .. " " .. '.join(f'mp.get_property("{name}")' for name in properties)
    write = f'local file = io.open("{home.folder}/noted", "a"); file:write({values}, "\\n"); file:close()'
    return f'mp.register_event("file-loaded", function() {write} end)\n'


def take_noted(home: Home) -> list[str]:
    lines = (home.folder / "noted").read_text().splitlines()
    (home.folder / "noted").unlink()
    return lines


def play(home: Home, *words: object) -> Json:
    """Fails where `play` would hang."""
    process = home.start("play", *words, "--json")
    try:
        out, err = process.communicate(timeout=60)
    finally:
        process.kill()
    expect(process.returncode == 0, err)
    result: Json = json.loads(out)
    return result


def scan_with_runtime(home: Home, disk: Path) -> None:
    with server() as (address, _):
        Home(home.folder, StandIn(address + "/3")).run("scan", disk)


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


def check_basics(home: Home, disk: Path) -> None:
    check_scan(home, disk)
    check_play(home)
    check_interrupt(home)


def check_other_files(home: Home, disk: Path) -> None:
    for name in ["Asked (2001)", "Next (2002)", "Pair (2003)-cd1", "Pair (2003)-cd2"]:
        make_video(disk / f"{name}.mkv")
    home.run("scan", disk)
    for command in [("playlist-next", "force"), ("loadfile", str(disk / "Next (2002).mkv")), ("stop",)]:
        set_player(home, "idle=yes", script=at(2, *command))
        result = play(home, "Asked", "--from-start")
        expect(not result["logged"] and "goes on at 0:00:0" in result["message"], (command, result))

    set_player(home, script=noting(home, "filename") + at(18, "playlist-next", "force"))
    expect(play(home, "Pair")["logged"], "a skip to the next part ended the film")
    (home.folder / "noted").unlink()
    endless = ["idle=yes", "keep-open=yes", "loop-file=inf", "loop-playlist=inf", "save-position-on-quit=yes"]
    set_player(home, *endless, "[extension.mkv]", "loop-file=inf", script=noting(home, "filename"))
    expect(play(home, "Asked")["logged"], "the user's mpv.conf kept a whole film from being logged")
    expect(take_noted(home) == ["Asked (2001).mkv"], "another file was opened")
    expect(not list(home.folder.rglob("watch_later/*")), "mpv kept a position of its own")
    expect(viewings(home) == ["Asked", "Pair"], viewings(home))


def check_short_copies(home: Home, disk: Path) -> None:
    theme, whole = disk / f"{FILM_NAME} - 1080p.mp4", disk / f"{FILM_NAME}.mkv"
    make_video(theme, "1920x1080", seconds=3)
    make_video(whole, seconds=FILM_SECONDS)
    recording = disk / f"{FILM_NAME} - recording.ts"
    make_video(recording, seconds=FILM_SECONDS)
    # It keeps half of its packets, which have 188 bytes each.
    os.truncate(recording, recording.stat().st_size // 188 // 2 * 188)
    scan_with_runtime(home, disk)
    short = [copy["id"] for copy in home.json("copies") if copy["seconds"] < FILM_SECONDS - 1]
    expect(len(short) == 2, "the short files are not copies")

    set_player(home, script=noting(home, "filename"))
    for copy in short:
        result = play(home, "Brief", "--copy", copy)
        expect(not result["logged"] and "This copy lasts" in result["message"], result)
    take_noted(home)
    expect(play(home, "Brief")["logged"] and take_noted(home) == [whole.name], "the whole copy was not chosen")

    whole.unlink()
    recording.unlink()
    expect("is away" in home.start("play", "Brief").communicate()[1], "a theme stood in for a film that is away")


def check_unknown_length(home: Home, disk: Path) -> None:
    """mpv gives as such a file's length how far it has read, which is a few seconds past what was played."""
    make_video(disk / "Live (2001).mkv", seconds=60, options=("-live", "1"))
    home.run("scan", disk)
    set_player(home, "speed=15", script=at(40, "quit"))
    expect(not play(home, "Live")["logged"], "a part of a file that states no length was logged")
    set_player(home)
    expect(play(home, "Live")["logged"], "the whole of a file that states no length was not logged")


def check_ordered_chapters(home: Home, disk: Path) -> None:
    make_cut(disk / "Trimmed (2001).mkv", [(0, 4), (14, 20)])
    make_cut(disk / "Linked (2002).mkv", [(0, 5)], linked=disk / "Ending (2003).mkv")
    home.run("scan", disk)
    set_player(home, script=noting(home, "duration"))
    for title, seconds in [("Trimmed", 10), ("Linked", 25)]:
        expect(play(home, title)["logged"], f"the cut of {title} was not logged")
        expect(round(float(take_noted(home)[0])) == seconds, f"the cut of {title} was not played")
    expect(viewings(home) == ["Linked", "Trimmed"], viewings(home))


def check_references(home: Home, disk: Path) -> None:
    """A playlist that is named like a video or like subtitles opens nothing."""
    with server() as (address, asked):
        make_video(disk / "Real (2001).mkv")
        playlists = {
            "Remote": f"#EXTM3U\n{address}/a.mkv\n",
            "Local": f"#EXTM3U\n{disk}/Real (2001).mkv\n",
            "Edit": f"# mpv EDL v0\n{address}/b.mkv\n",
            "Stream": f"#EXTM3U\n#EXT-X-TARGETDURATION:9\n#EXTINF:9,\n{address}/c.ts\n#EXT-X-ENDLIST\n",
        }
        for title, text in playlists.items():
            (disk / f"{title} (2002).mkv").write_text(text)
            (disk / f"Real (2001).{title}.srt").write_text(text)
            (disk / f"Real (2001).{title}.mka").write_text(text)
        home.run("scan", disk)
        set_player(home, "sub-auto=fuzzy", "audio-file-auto=fuzzy")
        for title in playlists:
            process = home.start("play", title)
            expect("could not play" in process.communicate()[1], f"the playlist {title} was played")
        play(home, "Real")
        expect(not asked, f"mpv asked for {asked}")
    expect(viewings(home) == ["Real"], viewings(home))


def check_tracks(home: Home, disk: Path) -> None:
    make_video(disk / "Dubbed (2001).mkv")
    home.run("scan", disk)
    for choice in [("2", "2"), ("1", "no")]:
        steps = [at(0, "set", "aid", choice[0]), at(0, "set", "sid", choice[1]), at(3, "quit")]
        set_player(home, "slang=fre", script="\n".join(steps))
        play(home, "Dubbed", "--from-start")
        set_player(home, "slang=fre", script=noting(home, "aid", "sid") + at(0, "quit"))
        play(home, "Dubbed")
        expect(take_noted(home) == [" ".join(choice)], f"the tracks {choice} were not resumed")


def check_launchers(home: Home, disk: Path) -> None:
    """Shell scripts stand in for Flatpak, which also hands its descriptors on to the program."""
    make_video(disk / "Quick (2001).mkv", seconds=5)
    home.run("scan", disk)
    (home.folder / "my bin").mkdir()
    for name, text in [("io.mpv.Mpv", 'exec mpv "$@"'), ("flatpak", 'shift 2; exec mpv "$@"'), ("mpv", 'mpv "$@" &')]:
        (home.folder / "my bin" / name).write_text(f"#!/bin/sh\n{text}\n")
        (home.folder / "my bin" / name).chmod(0o700)
    set_player(home)
    for player in ["~/my bin/io.mpv.Mpv", "'~/my bin/flatpak' run io.mpv.Mpv --fs", "~/my bin/mpv"]:
        home.run("config", "player", player)
        expect(play(home, "Quick")["seen"], f"{player} was not followed")

    # The script's program lives until this file is removed.
    alive = home.folder / "alive"
    alive.touch()
    home.run("config", "player", "mpv")
    set_player(home, script=at(1, "run", "sh", "-c", f"while [ -e {alive} ]; do sleep 0.1; done"))
    expect(play(home, "Quick")["seen"], "a program that a script started kept the film from being seen")


def run_check(check: Callable[[Home, Path], None]) -> None:
    with fresh_home() as home:
        disk = home.folder / "Films"
        disk.mkdir()
        check(home, disk)


def main() -> None:
    if not AUTOLOAD.exists():
        print(f"{AUTOLOAD} is missing, so a small script that also queues the next files stands in for it.")
    checks = [check_basics, check_other_files, check_short_copies, check_unknown_length, check_ordered_chapters]
    checks += [check_references, check_tracks, check_launchers]
    # The checks mostly wait for mpv to play.
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(run_check, checks))
    print("mediainfo and mpv work as expected.")


if __name__ == "__main__":
    main()
