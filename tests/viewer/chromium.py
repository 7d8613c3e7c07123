"""Headless Chromium, driven over its debugging pipe. For a screenshot: chromium.py PAGE FRAGMENT PNG [WIDTH HEIGHT]"""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

from browser import Browser
from programs import find_program

FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --remote-debugging-pipe""".split()
SHIFT = 8
KEY_CODES = {"Tab": 9, "Enter": 13, "Escape": 27, "End": 35, "Home": 36, "ArrowLeft": 37, "ArrowUp": 38,
             "ArrowRight": 39, "ArrowDown": 40}


class Chromium(Browser):
    def __init__(self) -> None:
        program = find_program("CHROMIUM", "chromium", "chromium-browser", "google-chrome")
        super().__init__()
        flags = [*FLAGS, f"--user-data-dir={self.profile.name}", *(["--no-sandbox"] if os.geteuid() == 0 else [])]
        # Chromium reads descriptor 3 and writes 4.
        command = ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", program, *flags]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.unread = b""
        self.session: dict[str, str] = {}
        target = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.resize(1280, 800)

    def close(self) -> None:
        self.process.communicate(timeout=60)  # It quits when the pipe closes.
        self.profile.cleanup()

    def send(self, request: dict[str, Any]) -> None:
        assert self.process.stdin
        self.process.stdin.write(json.dumps({**request, **self.session}).encode() + b"\0")
        self.process.stdin.flush()

    def receive(self) -> Any:
        assert self.process.stdout
        while b"\0" not in self.unread:
            piece = os.read(self.process.stdout.fileno(), 1 << 20)
            if not piece:
                raise RuntimeError("Chromium has quit")
            self.unread += piece
        text, self.unread = self.unread.split(b"\0", 1)
        return json.loads(text)

    def faults(self) -> list[Any]:
        requests = [sent for sent in self.heard("Network.requestWillBeSent") if sent["type"] != "Document"]
        errors = [said for said in self.heard("Log.entryAdded") if said["entry"]["level"] == "error"]
        return self.heard("Runtime.exceptionThrown") + errors + requests

    def evaluate(self, expression: str) -> Any:
        reply = self.call("Runtime.evaluate", expression=expression, awaitPromise=True, returnByValue=True)
        if "exceptionDetails" in reply:
            raise RuntimeError(reply["result"].get("description"))
        return reply["result"].get("value")

    def navigate(self, address: str) -> None:
        loads = len(self.heard("Page.loadEventFired"))
        self.call("Page.navigate", url=address)
        while len(self.heard("Page.loadEventFired")) == loads:
            self.listen()

    def resize(self, width: int, height: int) -> None:
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height, deviceScaleFactor=1, mobile=False)

    def send_key(self, key: str, shift: bool) -> None:
        text = key if len(key) == 1 else "\r" if key == "Enter" else ""
        for kind in ("keyDown", "keyUp"):
            self.call("Input.dispatchKeyEvent", type=kind, key=key, text=text, modifiers=SHIFT * shift,
                      windowsVirtualKeyCode=KEY_CODES.get(key, 0))

    def send_drag(self, *points: tuple[float, float]) -> None:
        moves = [("mouseMoved", point) for point in points[1:]]
        for kind, (x, y) in [("mousePressed", points[0]), *moves, ("mouseReleased", points[-1])]:
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, x=x, y=y)

    def capture(self) -> str:
        return str(self.call("Page.captureScreenshot")["data"])


if __name__ == "__main__":
    browser = Chromium()
    if sys.argv[4:]:
        browser.resize(*map(int, sys.argv[4:]))
    browser.open(Path(sys.argv[1]), sys.argv[2])
    browser.screenshot(Path(sys.argv[3]))
    faults = browser.faults()
    browser.close()
    sys.exit(str(faults) if faults else 0)
