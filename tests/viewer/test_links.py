"""That the page's address follows the view, and a link brings the view back. in_browser.py runs these tests."""

from typing import Any

from command import SLIDE
from page import OLDEST, PageTest


class Links(PageTest):
    def setUp(self) -> None:
        super().setUp()
        for name in ("a", "b #&=é", "c"):
            self.scenario(name, {"name": "lamp & #1"}, {"name": "hero", "run": [SLIDE]})
        self.output("test", "--update")

    def view_state(self) -> Any:
        return (self.browser.texts("#title"), self.tick(), self.selected(), self.plots(),
                self.browser.texts(".tools [aria-pressed=true], .tabs [aria-selected=true]"),
                self.browser.evaluate("document.documentElement.className"))

    def go(self, steps: int) -> None:
        self.browser.evaluate(f"new Promise(done => (addEventListener('hashchange', done), history.go({steps})))"
                              ".then(() => 0)")
        self.browser.settle()

    def test_a_copied_link_and_a_reload_give_the_same_view(self) -> None:
        self.report(*OLDEST)
        self.browser.press("j")
        self.browser.click(".inspector tbody tr:last-child")
        self.browser.press("ArrowRight", "ArrowUp", "s", "t")
        before = self.view_state()
        self.assertEqual(before[:3], (["b #&=é.scenario.json"], 2, "lamp & #1"))
        self.browser.wait_for("location.hash.includes('theme')")
        self.browser.evaluate("void (navigator.clipboard.writeText = async text => (window.copied = text))")
        self.browser.click("#link")
        link = self.browser.evaluate("copied")
        self.assertEqual((link, self.browser.texts("#link")), (self.browser.evaluate("location.href"), ["Copied"]))
        self.browser.load(link)
        self.assertEqual(self.view_state(), before)

        self.report(*OLDEST, "-k", "b #", "-k", "c.sc")
        self.browser.load(link)
        self.assertEqual(self.view_state(), before)

    def test_a_link_to_what_is_gone_says_so(self) -> None:
        self.report(*OLDEST, at="case=old.scenario.json&tick=50")
        self.assertEqual(self.tick(), 1)
        self.assertIn("the case “old.scenario.json”", self.browser.texts("#notice")[0])
        self.report(*OLDEST, at="case=3&tick=500&node=ghost")
        self.assertEqual(self.browser.texts("#title"), ["c.scenario.json"])
        self.assertIn("tick 500 and the node “ghost”", self.browser.texts("#notice")[0])

    def test_back_and_forward_retrace_cases_and_jumps(self) -> None:
        self.report(*OLDEST)
        self.browser.press("ArrowRight", "ArrowRight")
        views = [self.view_state()]
        for key in ("n", "j"):
            self.browser.press(key)
            views.append(self.view_state())
        for steps, expected in ((-1, views[1]), (-1, views[0]), (2, views[2])):
            self.go(steps)
            self.assertEqual(self.view_state(), expected)

    def test_the_link_is_shown_where_there_is_no_clipboard(self) -> None:
        self.view("a.scenario.json", at="tick=7")
        self.browser.evaluate("void (navigator.clipboard.writeText = undefined)")
        self.browser.press("l")
        self.assertIn("#tick=7&node=hero", self.browser.evaluate("document.querySelector('dialog[open] input').value"))
