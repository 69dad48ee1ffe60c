"""A person with a phone: real Chromium, 360 pixels wide, worked by taps."""

import math
import shutil
import time

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
SMALL = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SIDEWAYS = SMALL | {"viewport": {"width": 640, "height": 320}}
LAPTOP = {"viewport": {"width": 1366, "height": 700}, "has_touch": True}
# It waits a little in the page, which costs less than asking again.
_SETTLED = """async () => {
  const {body} = document, settled = () => body.ariaBusy === 'false' && body.dataset.unsent === '0';
  for (let n = 0; n < 8 && !settled(); n++) await new Promise((go) => setTimeout(go, 5));
  return settled();
}"""
_BOUNCE_S, _BOUNCE_PX = 0.36, 26
# The middle of the control with these words, once it is scrolled into sight and nothing covers it.
_AIM = """([words, within]) => {
  const plain = (text) => text.replace(/\\s+/g, ' ').trim();
  const all = [...document.querySelectorAll(`${within} :is(button, summary, label, tr[data-look])`)]
    .filter((e) => e.checkVisibility());
  const found = all.find((e) => e.ariaLabel === words)
    ?? all.find((e) => plain(e.textContent) === words)
    ?? all.find((e) => plain(e.textContent).toLowerCase().includes(words.toLowerCase()));
  for (const block of found ? ['nearest', 'center'] : []) {
    found.scrollIntoView({block, inline: 'nearest'});
    const {x, y, width, height} = found.getBoundingClientRect();
    const at = [x + width / 2, y + height / 2];
    if (found.contains(document.elementFromPoint(...at))) return at;
  }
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
        self._clicks = []  # a tap's click comes a moment after the finger has lifted
        self.context.expose_function("noteClick", lambda: self._clicks.append(1))
        self.context.add_init_script("addEventListener('click', () => noteClick(), true)")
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
        """Where to tap for it, if it is there."""
        return self.page.evaluate(_AIM, [words, within])

    def tap(self, words, within="body", wait=True):
        tries = []
        self.until(lambda: tries.append(self.find(words, within)) or tries[-1], f"found {words!r}")
        self.tap_at(*tries[-1])
        return self.settle() if wait else self

    def tap_at(self, x, y):
        """Never so soon after a tap at the same spot as to make a double tap."""
        spot, when = self._last
        if math.dist(spot, (x, y)) < _BOUNCE_PX:
            self.page.wait_for_timeout(max(0, when + _BOUNCE_S - time.monotonic()) * 1000)
        self._clicks.clear()
        self.page.touchscreen.tap(x, y)
        self._last = (x, y), time.monotonic()
        return self.until(lambda: self._clicks, "clicked")

    def double_tap(self, words):
        """The page has time to change between the two, which bear times 0.1 s apart."""
        x, y = self.find(words)
        touch, start = self.context.new_cdp_session(self.page), time.time()
        for at in (start, start + 0.1):
            for kind, points in (("touchStart", [{"x": x, "y": y}]), ("touchEnd", [])):
                event = {"type": kind, "touchPoints": points, "timestamp": at}
                touch.send("Input.dispatchTouchEvent", event)
            self.settle()
        return self

    def tab(self, title):
        if self.find(title, "#tabs"):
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
            self.tap("The whole map")
        return self.tap_at(x, y).settle()

    def lit(self):
        return self.page.locator("#hand .lit").evaluate_all("all => all.map(e => e.dataset.place)")

    def clipped(self):
        return self.page.evaluate(_CLIPPED)
