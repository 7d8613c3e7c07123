"""What the tests in a browser share: opening a page, and reading its panels and its stage."""

from typing import Any

from browser import Browser
from command import CommandTest

OLDEST = ("--profile", "cocos2d-x-1.0")

# The box around the stage's pixels that pass a test, as left, top, right and bottom; null if there are none.
FIND_PIXELS = """(passes => {
    const canvas = document.querySelector(".stage canvas");
    const { data, width } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    let box = null;
    for (let i = 0; i < data.length; i += 4) {
        if (data[i + 3] > 100 && passes(...data.subarray(i, i + 3))) {
            const [x, y] = [(i / 4) % width, Math.floor(i / 4 / width)];
            box = box ? [Math.min(box[0], x), box[1], Math.max(box[2], x), y] : [x, y, x, y];
        }
    }
    return box;
})"""
RED = "r > 170 && g < 40 && b < 40"
AMBER = "r > 150 && g > 110 && g < 0.85 * r && b < 0.5 * r"
HEALTH = "r == 86 && g == 207"
FIRST_SIDE = "r == 0 && g == 229 && b == 255"
SECOND_SIDE = "r == 255 && g == 102 && b == 230"
WINDOW = "r == 28 && g == 34 && b == 48"


class PageTest(CommandTest):
    browser: Browser  # in_browser.py starts it.
    pages = 0

    def tearDown(self) -> None:
        super().tearDown()
        self.browser.resize(1280, 800)
        self.assertEqual(self.browser.faults(), [])

    def view(self, *arguments: str, at: str = "", **options: Any) -> None:
        self.pages += 1
        self.output("view", *arguments, "-o", f"{self.pages}.html", **options)
        self.browser.open(self.folder / f"{self.pages}.html", at)
        self.assertEqual(self.browser.faults(), [])

    def report(self, *arguments: str, status: int = 1, at: str = "") -> None:
        self.output("test", *arguments, "--report", "report.html", status=status)
        self.browser.open(self.folder / "report.html", at)

    def selected(self) -> str:
        return self.browser.texts(".inspector header .name")[0]

    def badges(self) -> list[str]:
        return self.browser.texts(".finding .badge")

    def events(self) -> list[str]:
        return self.browser.texts(".event > :nth-child(2)")

    def tick(self) -> int:
        return int(self.browser.texts(".playhead")[0])

    def fields(self) -> dict[str, str]:
        return dict(zip(self.browser.texts(".inspector tbody th"), self.browser.texts(".inspector th + td")))

    def nodes(self) -> list[str]:
        return self.browser.texts(".tree .name")

    def plots(self) -> list[str]:
        return self.browser.texts(".plot span.name")

    def pixels(self, test: str) -> Any:
        return self.browser.evaluate(f"{FIND_PIXELS}((r, g, b) => {test})")

    def assert_box_in_window(self, expected: list[float]) -> None:
        """That the red pixels cover this left, bottom, right and top of the window of 480 by 320."""
        window, box = self.pixels(WINDOW), self.pixels(RED)
        scale = 480 / (window[2] - window[0])
        found = [box[0] - window[0], window[3] - box[3], box[2] - window[0], window[3] - box[1]]
        for pixels, units in zip(found, expected):
            self.assertAlmostEqual(pixels * scale, units, delta=4, msg=found)
