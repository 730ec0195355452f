"""A real Chromium with no screen, driven through chromedriver on loopback. It can reach no other host."""

import base64
import json
import os
import re
import subprocess
import time
import urllib.error
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from harness import Json, expect

TAB: str = "\ue004"
ENTER: str = "\ue007"
BACKSPACE: str = "\ue003"
# A name for loopback that Chromium does not trust, as it does not trust a home network's plain http.
OTHER_NAME: str = "diary.test"
FLAGS: list[str] = [
    "--headless",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-dev-shm-usage",
    f"--host-resolver-rules=MAP {OTHER_NAME} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class Chromium:
    def __init__(self, port: str) -> None:
        self.address: str = f"http://127.0.0.1:{port}/session"
        # Its sandbox does not start for root.
        flags = FLAGS + (["--no-sandbox"] if os.getuid() == 0 else [])
        wanted = {"goog:chromeOptions": {"args": flags}, "goog:loggingPrefs": {"browser": "ALL", "performance": "ALL"}}
        self.address += "/" + self.call("", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]

    def call(self, path: str, body: Json | None = None, method: str | None = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self.address + path, data, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=120) as response:
            return json.load(response)["value"]

    def emulate(self, width: int, scheme: str = "light") -> None:
        size = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
        self.call("/goog/cdp/execute", {"cmd": "Emulation.setDeviceMetricsOverride", "params": size})
        self.call("/goog/cdp/execute", {"cmd": "Emulation.setEmulatedMedia", "params": media})

    def open(self, address: str) -> None:
        self.call("/url", {"url": "about:blank"})
        self.call("/url", {"url": address})

    def value(self, expression: str, *arguments: object) -> Any:
        return self.call("/execute/sync", {"script": "return " + expression, "args": list(arguments)})

    def texts(self, selector: str) -> Any:
        """Of the elements that can be seen."""
        shown = "[...document.querySelectorAll(arguments[0])].filter(e => e.offsetParent)"
        return self.value(shown + ".map(e => e.textContent)", selector)

    def wait_for(self, selector: str, texts: list[str]) -> None:
        end = time.monotonic() + 30
        while self.texts(selector) != texts and time.monotonic() < end:
            time.sleep(0.02)
        expect(self.texts(selector) == texts, f"{selector} is {self.texts(selector)}, not {texts}")

    def click(self, selector: str) -> None:
        found = self.call("/element", {"using": "css selector", "value": selector})
        self.call(f"/element/{next(iter(found.values()))}/click", {})

    def wait_until(self, expression: str) -> None:
        """A page may be replaced while it is asked, so an error only counts as not yet."""
        end = time.monotonic() + 30
        while time.monotonic() < end:
            with suppress(urllib.error.HTTPError):
                if self.value(f"Boolean({expression})"):
                    return
            time.sleep(0.02)
        expect(False, f"never true: {expression}\n{self.value('location.href + document.body.innerText')}")

    def replace_tab(self) -> None:
        """Closes the tab, and goes on in a new one."""
        new = self.call("/window/new", {"type": "tab"})["handle"]
        self.call("/window", method="DELETE")
        self.call("/window", {"handle": new})

    def press(self, keys: str) -> None:
        strokes = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.call("/actions", {"actions": [{"type": "key", "id": "keyboard", "actions": strokes}]})

    def take_requests(self) -> list[str]:
        events = [json.loads(entry["message"])["message"] for entry in self.call("/se/log", {"type": "performance"})]
        return [event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"]

    def take_complaints(self) -> list[str]:
        return [entry["message"] for entry in self.call("/se/log", {"type": "browser"})]

    def photograph(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self.call("/screenshot")))


@contextmanager
def chromium() -> Iterator[Chromium]:
    with subprocess.Popen(["chromedriver", "--port=0"], stdout=subprocess.PIPE, text=True) as driver:
        try:
            assert driver.stdout
            started = (re.search(r"successfully on port (\d+)", line) for line in driver.stdout)
            browser = Chromium(next(match for match in started if match)[1])
            try:
                yield browser
            finally:
                browser.call("", method="DELETE")
        finally:
            driver.kill()
