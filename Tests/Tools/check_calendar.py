"""Reads the calendar's .ics file with a real iCalendar parser. It needs no TMDB."""

from datetime import date, timedelta
from importlib import import_module
from typing import Any

from harness import Home, expect, fresh_home

# The package has no type annotations.
icalendar: Any = import_module("icalendar")

TITLE: str = "Tea, Toast; and 千と千尋の神隠し 👩‍🚀 " * 3 + "The End"
BORROWER: str = "Sam; the one from no. 7, upstairs"


def only_event(home: Home) -> Any:
    process = home.start("calendar", "--ics")
    assert process.stdout
    # The bytes are read as they are, since a text stream would change the ends of the lines.
    with process, open(process.stdout.fileno(), "rb", closefd=False) as stream:
        data = stream.read()
    lines = data.split(b"\r\n")
    expect(lines[-1] == b"" and not any(b"\n" in line for line in lines), "a line does not end in CRLF")
    expect(all(len(line) <= 75 for line in lines), "a line is longer than 75 octets")
    events = icalendar.Calendar.from_ical(data).walk("VEVENT")
    expect(len(events) == 1, f"there are {len(events)} events")
    expect(not events[0].errors, events[0].errors)
    return events[0]


def main() -> None:
    due = date.today() + timedelta(days=10)
    later = due + timedelta(days=30)
    with fresh_home() as home:
        home.run("own", f"{TITLE} (2011)", "--local")
        home.run("lend", "local:1", "--to", BORROWER, "--due", due)
        event = only_event(home)
        expect(event["SUMMARY"] == f"{TITLE} (2011) due back from {BORROWER}", event["SUMMARY"])
        expect(event.decoded("DTSTART") == due, "the event does not start on its day")
        expect(event.decoded("DTEND") == due + timedelta(days=1), "the event does not last one day")

        home.run("return", "local:1")
        home.run("lend", "local:1", "--to", BORROWER, "--due", later)
        moved = only_event(home)
        expect(moved.decoded("DTSTART") == later, "the event did not move")
        expect(moved["UID"] == event["UID"], "the event's id changed")
    print("The calendar passes icalendar.")


if __name__ == "__main__":
    main()
