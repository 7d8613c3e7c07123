"""That everything can be read and reached: in any window, by keyboard, in both themes. in_browser.py runs these."""

from command import SLIDE
from page import OLDEST, PageTest

LONG = "a_long_name_" * 12
# The texts that do not fit their boxes.
CUT_OFF = """[...document.querySelectorAll("#title, #cases *, .finding, .finding *, .event, .event *, .inspector td")]
    .filter(element => element.clientWidth && element.scrollWidth > element.clientWidth + 1)
    .map(element => element.textContent)"""
# The texts whose contrast with their background is under 4.5 to 1.
FAINT = """(() => {
    const parts = colour => colour.match(/[\\d.]+/g).map(Number);
    const linear = part => (part <= 10 ? part / 3294 : ((part / 255 + 0.055) / 1.055) ** 2.4);
    const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
    return [...document.querySelectorAll("body *")]
        .filter(e => e.checkVisibility({ opacityProperty: true }))
        .filter(e => [...e.childNodes].some(node => node.nodeType == Node.TEXT_NODE && node.data.trim()))
        .filter(element => {
            let [back, alpha] = [undefined, 1];
            for (let e = element; e && !back; e = e.parentElement) {
                const style = getComputedStyle(e);
                back = parts(style.backgroundColor).length == 3 ? parts(style.backgroundColor) : undefined;
                alpha *= style.opacity;
            }
            const ink = parts(getComputedStyle(element).color).map((part, i) => part * alpha + back[i] * (1 - alpha));
            return Math.max(light(ink) / light(back), light(back) / light(ink)) < 4.5;
        })
        .map(element => element.textContent);
})()"""


class Access(PageTest):
    def open_report(self, at: str = "") -> None:
        calls = [{"type": "CallFunc", "name": LONG}, SLIDE, {"type": "CallFunc", "name": "landed"}]
        hero = {"name": LONG, "run": [{"type": "Sequence", "actions": calls}]}
        self.output("test", self.scenario("a", hero, {"name": "hidden", "visible": False}), "--update")
        (self.folder / f"{LONG}.scenario.json").write_text(f'{{"{LONG}": 1}}')
        self.report(*OLDEST, status=2, at=at)

    def tab_to(self, selector: str) -> None:
        for _ in range(80):
            self.browser.send_key("Tab", False)
            if self.has_focus(selector):
                return
        self.fail(f"Tab never comes to {selector}")

    def has_focus(self, selector: str) -> bool:
        return bool(self.browser.evaluate(f"document.activeElement.matches('{selector}')"))

    def test_every_width_fits_and_nothing_is_cut_off(self) -> None:
        self.open_report()
        for width, least_stage in ((390, 360), (683, 640), (1280, 400)):
            self.browser.resize(width, 800)
            for case, has_stage in (("j", False), ("k", True)):
                self.browser.press(case)
                self.assertLessEqual(self.browser.evaluate("document.documentElement.scrollWidth"), width)
                self.assertEqual(self.browser.evaluate(CUT_OFF), [], width)
                if has_stage:
                    stage = self.browser.box(".stage")
                    self.assertTrue(stage["width"] >= least_stage and stage["height"] >= 160, stage)

    def test_text_has_enough_contrast(self) -> None:
        self.open_report("theme=light&tick=40")
        for key in "iti":
            self.assertEqual(self.browser.evaluate(FAINT), [])
            self.browser.press(key)
        self.assertEqual(self.browser.evaluate(FAINT), [])

    def test_panels_are_resized_by_pointer_and_keys(self) -> None:
        self.view(self.scenario("a"))
        side, plots = self.browser.box(".side")["width"], self.browser.box(".plots")["height"]
        self.browser.click(".side > .splitter", drag=(-100, 0))
        self.assertAlmostEqual(self.browser.box(".side")["width"], side + 100, delta=2)
        self.tab_to(".time .splitter")
        self.browser.press("ArrowUp")
        self.assertAlmostEqual(self.browser.box(".plots")["height"], plots + 24, delta=2)

    def test_the_keyboard_reaches_events_speed_and_diagnosis(self) -> None:
        self.open_report("tick=0")
        self.tab_to(".event")
        last = len(self.events()) - 1
        self.browser.press(*["ArrowDown"] * last, "Enter")
        self.assertTrue(self.tick() >= 60 and self.has_focus(".event:last-child"))
        self.tab_to(".transport select")
        self.browser.press("ArrowDown")
        self.assertTrue(self.has_focus(".transport select"))
        self.assertEqual(self.browser.evaluate("document.activeElement.value"), "4")
        self.tab_to(".diagnosis")
        tick = self.tick()
        self.browser.press("ArrowRight")
        self.browser.wait_for("document.activeElement.scrollLeft > 0")
        self.assertEqual(self.tick(), tick)

    def test_a_long_list_of_events_scrolls_to_its_end(self) -> None:
        lines = [{"tick": tick, "events": [{"event": "call", "name": f"n{tick}"}]} for tick in range(300)]
        self.view(self.trace("a.jsonl", {}, *lines, {"end": 300}))
        self.assertLess(len(self.events()), 300)
        self.browser.wait_for("""(list => ((list.scrollTop += 900), list.textContent.includes("n299")))(
            document.querySelector(".log .list"))""")
        self.assertEqual(self.events()[-2:], ["call n298", "call n299"])
