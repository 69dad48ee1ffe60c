// A double tap counts once: its second half would land on whatever the first has brought up.

const BOUNCE_MS = 350; // nobody reads a new button and taps it in less
const BOUNCE_PX = 24;
const REPEATED = "[data-step], [data-zoom], label, input, textarea";

let last = { x: 0, y: 0, at: -Infinity };
let bounce = false;

/** Whether the latest tap was the second of a pair. */
export const bounced = () => bounce;

export function watchTaps() {
  /** @param {PointerEvent} event */
  const lifted = ({ clientX: x, clientY: y, timeStamp: at }) => {
    bounce = at - last.at < BOUNCE_MS && Math.hypot(x - last.x, y - last.y) < BOUNCE_PX;
    last = { x, y, at };
  };
  /** @param {MouseEvent} event */
  const clicked = (event) => {
    const byKey = !event.detail;
    if (!bounce || byKey || /** @type {Element} */ (event.target).closest(REPEATED)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("pointerup", lifted, true);
  addEventListener("click", clicked, true);
}
