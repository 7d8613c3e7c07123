"""Measures the viewer in Chromium. It is no test. Usage: measure.py OFFSTAGE [SCENARIO [TICK]]

By default it shows 1,000 nodes that all move for 600 ticks. A scenario of your own is played for 10 seconds from TICK.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from chromium import Chromium

PLAY_AND_TIME_FRAMES = """new Promise(done => {
    const play = document.querySelector(".play");
    const times = [];
    const goesOn = () => times.length < 3 || (play.ariaPressed == "true" && times.at(-1) - times[0] < 10000);
    const note = now => (times.push(now), goesOn() ? requestAnimationFrame(note) : done(times));
    play.click();
    requestAnimationFrame(note);
})"""


def busy_node(number: int) -> dict[str, Any]:
    move = {"type": "MoveBy", "duration": 10, "by": [number * 37 % 161 - 80, number * 53 % 121 - 60]}
    return {"name": f"n{number}", "position": [6 + number % 40 * 12, 8 + number // 40 * 12.5], "size": [7, 7],
            "anchor": [0.5, 0.5], "color": [80 + number % 40 * 4, 120 + number // 40 * 5, 230],
            "run": [{"type": "EaseSineInOut", "action": move}, {"type": "RotateBy", "duration": 10, "by": 720}]}


def thread_seconds(browser: Chromium) -> float:
    metrics = browser.call("Performance.getMetrics")["metrics"]
    return float(next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration"))


def measure(page: Path, tick: str = "0") -> str:
    browser = Chromium()
    browser.call("Performance.enable", timeDomain="threadTicks")
    began = time.monotonic()
    browser.open(page, f"tick={tick}")
    opened, before = time.monotonic() - began, thread_seconds(browser)
    times = browser.evaluate(PLAY_AND_TIME_FRAMES)
    work = (thread_seconds(browser) - before) / len(times)
    browser.close()
    gaps = [later - earlier for earlier, later in zip(times, times[1:])]
    return (f"{page.stat().st_size / 1e6:.1f} MB; opens in {opened:.1f} s ({before:.1f} s of the page's CPU); "
            f"{1000 / statistics.mean(gaps):.0f} frames a second, each {work * 1000:.1f} ms of that CPU")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scenario, page = Path(folder, "busy.json"), Path(folder, "busy.html")
        if sys.argv[2:]:
            subprocess.run([sys.argv[1], "view", sys.argv[2], "-o", str(page)], check=True)
            print(measure(page, *sys.argv[3:]))
            return
        scenes = [{"name": "stage", "children": [busy_node(number) for number in range(1000)]}]
        scenario.write_text(json.dumps({"ticks": 600, "scenes": scenes}))
        against = ["--against", str(scenario), "--profile", "cocos2d-x-3.17"]
        runs: dict[str, list[str]] = {"alone": [], "against a golden that is one tick ahead": against}
        for label, options in runs.items():
            subprocess.run([sys.argv[1], "view", str(scenario), *options, "-o", str(page)], check=True)
            print(f"{label}: {measure(page)}")


if __name__ == "__main__":
    main()
