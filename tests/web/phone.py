"""A person with a phone: real Chromium, 360 pixels wide, worked by taps."""

import math
import shutil
import time

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
SMALL = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SIDEWAYS = SMALL | {"viewport": {"width": 640, "height": 320}}
LAPTOP = {"viewport": {"width": 1366, "height": 700}, "has_touch": True}
_SETTLED = "() => document.body.ariaBusy === 'false' && document.body.dataset.unsent === '0'"
_BOUNCE_S, _BOUNCE_PX = 0.36, 26
# Its middle, once it is scrolled into sight. Nothing may be in the way.
_AIM = """(e) => {
  for (const block of ['nearest', 'center']) {
    e.scrollIntoView({block, inline: 'nearest'});
    const {x, y, width, height} = e.getBoundingClientRect(), at = [x + width / 2, y + height / 2];
    if (e.contains(document.elementFromPoint(...at))) return at;
  }
  throw new Error(`${e.textContent} is covered`);
}"""
# Whatever sticks out of the screen, or is cut short by its own box.
_CLIPPED = """() => [...document.querySelectorAll('#app :is(h1, h2, h3, h4, p, button, td, dd)')]
  .filter((e) => e.offsetParent && !e.closest('.chips, .days, #selection .buttons'))
  .filter((e) => e.getBoundingClientRect().right > innerWidth + 1
    || e.scrollWidth > e.clientWidth + 1)
  .map((e) => e.textContent.trim())"""


class Phone:
    def __init__(self, browser, link, screen=SMALL, idle=None, **options):
        """`idle` is called while it waits, so that a window in the same test stays alive."""
        self.context = browser.new_context(**screen, **options)
        self.page = self.context.new_page()
        self.faults, self._last = [], ((0, 0), 0)
        self._idle = idle or (lambda: None)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", self._note)
        self.page.on("response", lambda r: r.status == 500 and self.faults.append(r.url))
        self.page.goto(link)

    def _note(self, message):
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    def until(self, test, what=""):
        for _ in range(1500):
            self._idle()
            if test():
                return self
            self.page.wait_for_timeout(20)
        raise AssertionError(f"never {what}: {self.faults} {' '.join(self.text.split())}")

    @property
    def text(self):
        return self.page.inner_text("body")

    def sees(self, words):
        return self.until(lambda: words in self.text, f"saw {words!r}")

    def settle(self):
        return self.until(lambda: self.page.evaluate(_SETTLED), "settled")

    def find(self, words, within="body"):
        kinds = "button, summary, label, tr[data-look]"
        shown = self.page.locator(within).locator(kinds).locator("visible=true")
        by_label = shown.and_(self.page.get_by_label(words, exact=True))
        exact = shown.and_(self.page.get_by_text(words, exact=True))
        return next((f for f in (by_label, exact) if f.count()), shown.filter(has_text=words))

    def tap(self, words, within="body", wait=True):
        self.until(lambda: self.find(words, within).count(), f"found {words!r}")
        target = self.find(words, within).first
        self.tap_at(*target.evaluate(_AIM))
        return self.settle() if wait else self

    def tap_at(self, x, y):
        """Never so soon after a tap at the same spot as to make a double tap."""
        spot, when = self._last
        if math.dist(spot, (x, y)) < _BOUNCE_PX:
            self.page.wait_for_timeout(max(0, when + _BOUNCE_S - time.monotonic()) * 1000)
        self.page.touchscreen.tap(x, y)
        self._last = (x, y), time.monotonic()
        return self

    def double_tap(self, words):
        """The page has time to change between the two, which bear times 0.1 s apart."""
        x, y = self.find(words).first.evaluate(_AIM)
        touch, start = self.context.new_cdp_session(self.page), time.time()
        for at in (start, start + 0.1):
            for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                event = {"type": kind, "touchPoints": points, "timestamp": at}
                touch.send("Input.dispatchTouchEvent", event)
            self.settle()
        return self

    def tab(self, title):
        if self.find(title, "#tabs").count():
            return self.tap(title, "#tabs")
        return self.tap("More", "#tabs").tap(title, "#panel")

    def tap_box(self, name):
        """Zooms out first if it is out of sight."""
        box = self.page.locator(f'#state [data-place="{name}"]')
        for _ in range(2):
            at = box.bounding_box()
            x, y = at["x"] + at["width"] / 2, at["y"] + at["height"] / 2
            if self.page.evaluate(
                "([x, y]) => !!document.elementFromPoint(x, y)?.closest('#sheet')", [x, y]
            ):
                break
            self.page.locator("[data-zoom=fit]").tap()
        return self.tap_at(x, y).settle()

    def lit(self):
        return self.page.locator("#hand .lit").evaluate_all("all => all.map(e => e.dataset.place)")

    def clipped(self):
        return self.page.evaluate(_CLIPPED)
