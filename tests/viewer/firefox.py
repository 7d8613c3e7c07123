"""Headless Firefox, driven by WebDriver BiDi over a WebSocket that it opens on the loopback address."""

import atexit
import json
import os
import re
import socket
import struct
import subprocess
import threading
from pathlib import Path
from typing import Any

from browser import Browser
from programs import find_program

KEYS = {"Tab": "\ue004", "Enter": "\ue006", "Escape": "\ue00c", "End": "\ue010", "Home": "\ue011",
        "ArrowLeft": "\ue012", "ArrowUp": "\ue013", "ArrowRight": "\ue014", "ArrowDown": "\ue015"}
SHIFT = "\ue008"
# The pages are local files, so Firefox needs no network.
PREFERENCES = {"network.dns.disabled": True, "network.captive-portal-service.enabled": False,
               "network.connectivity-service.enabled": False, "dom.ipc.processPrelaunch.enabled": False,
               "fission.autostart": False, "focusmanager.testmode": True}
HANDSHAKE = ("GET /session HTTP/1.1\r\nHost: 127.0.0.1:{}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
             "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n")


class Firefox(Browser):
    def __init__(self) -> None:
        program = find_program("FIREFOX", "firefox-esr", "firefox")
        super().__init__()
        settings = [f"user_pref({json.dumps(key)}, {json.dumps(value)});\n" for key, value in PREFERENCES.items()]
        Path(self.profile.name, "user.js").write_text("".join(settings))
        command = [program, "--headless", "--no-remote", "--profile", self.profile.name, "--remote-debugging-port=0"]
        self.process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE,
                                        env={**os.environ, "HOME": self.profile.name})
        atexit.register(self.process.kill)
        self.connect()
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded", "network.beforeRequestSent"])
        self.context = self.call("browsingContext.create", type="tab")["context"]
        self.resize(1280, 800)

    def connect(self) -> None:
        said = self.process.stderr
        assert said
        port = next(int(found[1]) for line in said if (found := re.search(rb"ws://127\.0\.0\.1:(\d+)", line)))
        threading.Thread(target=said.read, daemon=True).start()  # A full pipe would stop Firefox.
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=120)
        self.socket.sendall(HANDSHAKE.format(port).encode())
        self.stream = self.socket.makefile("rb")
        status = self.stream.readline()
        while self.stream.readline().strip():
            pass
        if b" 101 " not in status:
            raise RuntimeError(f"Firefox refuses the connection: {status!r} {self.stream.read()!r}")

    def close(self) -> None:
        self.call("browser.close")
        self.stream.close()
        self.socket.close()
        self.process.wait(timeout=60)
        self.profile.cleanup()

    def send(self, request: dict[str, Any]) -> None:
        """One frame of text, masked as a client must."""
        text = json.dumps(request).encode().ljust(126)
        head = struct.pack("!BBHI", 0x81, 0x80 | 126, len(text), 0xFFFFFFFF)
        self.socket.sendall(head + bytes(byte ^ 0xFF for byte in text))

    def receive(self) -> Any:
        _, size = self.stream.read(2)
        if size >= 126:
            size = int.from_bytes(self.stream.read(2 if size == 126 else 8), "big")
        return json.loads(self.stream.read(size))

    def faults(self) -> list[Any]:
        requests = [sent for sent in self.heard("network.beforeRequestSent")
                    if sent["context"] == self.context and not sent["navigation"]]
        return [entry for entry in self.heard("log.entryAdded") if entry["level"] == "error"] + requests

    def evaluate(self, expression: str) -> Any:
        as_json = f"Promise.resolve({expression}).then(value => JSON.stringify(value ?? null))"
        reply = self.call("script.evaluate", expression=as_json, target={"context": self.context}, awaitPromise=True)
        if reply["type"] != "success":
            raise RuntimeError(reply["exceptionDetails"]["text"])
        return json.loads(reply["result"]["value"])

    def navigate(self, address: str) -> None:
        self.call("browsingContext.navigate", context=self.context, url=address, wait="complete")

    def resize(self, width: int, height: int) -> None:
        self.call("browsingContext.setViewport", context=self.context, viewport={"width": width, "height": height})

    def perform(self, device: str, actions: list[dict[str, Any]]) -> None:
        source = {"type": device, "id": device, "actions": actions}
        self.call("input.performActions", context=self.context, actions=[source])

    def send_key(self, key: str, shift: bool) -> None:
        held = [SHIFT] * shift + [KEYS.get(key, key)]
        self.perform("key", [{"type": kind, "value": value} for kind in ("keyDown", "keyUp") for value in held])

    def send_drag(self, *points: tuple[float, float]) -> None:
        first, *rest = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x, y in points]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self.perform("pointer", [first, down, *rest, up])

    def capture(self) -> str:
        return str(self.call("browsingContext.captureScreenshot", context=self.context)["data"])
