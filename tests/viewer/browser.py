"""What the tests ask of a headless browser. chromium.py and firefox.py provide it."""

import base64
import json
import tempfile
from pathlib import Path
from typing import Any

SETTLE = """(async () => {
    const frame = () => new Promise(requestAnimationFrame);
    do {
        await frame();
    } while (document.querySelector("#main")?.ariaBusy == "true" && performance.now() < 100000);
    await frame();
    await frame();
})()"""


class Browser:
    def __init__(self) -> None:
        self.profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.calls = 0
        self.events: list[dict[str, Any]] = []

    def send(self, request: dict[str, Any]) -> None:
        raise NotImplementedError

    def receive(self) -> Any:
        raise NotImplementedError

    def close(self) -> None:
        raise NotImplementedError

    def navigate(self, address: str) -> None:
        raise NotImplementedError

    def evaluate(self, expression: str) -> Any:
        raise NotImplementedError

    def resize(self, width: int, height: int) -> None:
        raise NotImplementedError

    def send_key(self, key: str, shift: bool) -> None:
        raise NotImplementedError

    def send_drag(self, *points: tuple[float, float]) -> None:
        raise NotImplementedError

    def capture(self) -> str:
        """A PNG in base64."""
        raise NotImplementedError

    def faults(self) -> list[Any]:
        """Exceptions, refusals by the security policy, and requests other than the one for the page."""
        raise NotImplementedError

    def listen(self) -> Any:
        message = self.receive()
        if "method" in message:
            self.events.append(message)
        return message

    def call(self, method: str, **params: Any) -> Any:
        self.calls += 1
        self.send({"id": self.calls, "method": method, "params": params})
        while (message := self.listen()).get("id") != self.calls:
            pass
        if "error" in message:
            raise RuntimeError(f"{method}: {message}")
        return message["result"]

    def heard(self, method: str) -> list[Any]:
        return [event["params"] for event in self.events if event["method"] == method]

    def settle(self) -> None:
        self.evaluate(SETTLE)

    def wait_for(self, condition: str) -> None:
        self.evaluate(f"""new Promise((done, fail) => {{
            const timer = setInterval(() => ({condition}) && done(clearInterval(timer)), 10);
            setTimeout(() => fail(new Error({json.dumps(condition)})), 60000);
        }})""")
        self.settle()

    def load(self, address: str) -> None:
        """Loads it afresh, even if only its fragment is new."""
        # The old page may be about to update its address, which Firefox could take for the end of this navigation.
        old_address = self.evaluate("(history.replaceState = () => {}, location.href)")
        if old_address.split("#")[0] == address.split("#")[0]:
            self.navigate("about:blank")
        self.events.clear()
        self.navigate(address)
        self.settle()

    def open(self, page: Path, fragment: str = "") -> None:
        self.load(f"{page.resolve().as_uri()}#{fragment}")

    def texts(self, selector: str) -> list[str]:
        elements = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return list(self.evaluate(f"{elements}.filter(e => e.checkVisibility()).map(e => e.textContent)"))

    def box(self, selector: str) -> dict[str, float]:
        return dict(self.evaluate(f"document.querySelector({json.dumps(selector)}).getBoundingClientRect().toJSON()"))

    def press(self, *keys: str, shift: bool = False) -> None:
        for key in keys:
            self.send_key(key, shift)
        self.settle()

    def click(self, selector: str, across: float = 0.5, down: float = 0.5, drag: tuple[int, int] | None = None) -> None:
        self.evaluate(f"document.querySelector({json.dumps(selector)}).scrollIntoView({{block: 'nearest'}})")
        box = self.box(selector)
        x, y = box["x"] + across * (box["width"] - 1), box["y"] + down * box["height"]
        self.send_drag((x, y), *([(x + drag[0], y + drag[1])] if drag else []))
        self.settle()

    def screenshot(self, path: Path) -> None:
        path.write_bytes(base64.b64decode(self.capture()))
