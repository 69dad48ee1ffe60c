// Pinch, pan and tap on the map. The laptop draws it, and decides what a tap means.

import { byId } from "./dom.js";
import { ask } from "./link.js";

const TAP_PX = 10;
const STEP = 1.5;
const NEIGHBOURS_PX = 130; // kept in sight round what is picked
const BUTTONS_PX = 52; // the sheet slides this much further, to come out from under the zoom buttons

/** @typedef {[number, number]} Point */

const sheet = byId("sheet");
/** The sheet's point at the top left, and pixels to each of its units. */
const camera = { x: 0, y: 0, scale: 0 };
/** @type {Map<number, Point>} */
const fingers = new Map();
let travelled = 0;
let shown = { picked: "", asked: "" };

function measure() {
  const { wide = 0, high = 0, easy = 0 } = byId("base").dataset;
  const room = sheet.getBoundingClientRect();
  const fit = Math.min(room.width / +wide, room.height / +high);
  return { wide: +wide, high: +high, easy: +easy, room, fit };
}

function draw() {
  const { wide, high, easy, room, fit } = measure();
  if (!wide || !room.width || !room.height) return;
  const scale = Math.max(fit, Math.min(Math.max(easy * 3, fit), camera.scale || (fit > easy * 0.75 ? fit : easy)));
  const [across, down] = [room.width / scale, room.height / scale];
  if (!camera.scale) {
    const [east, south] = JSON.parse(byId("tray").dataset.home ?? "[0,0]");
    Object.assign(camera, { x: across < wide - 1 ? east - across / 2 : -Infinity, y: south - down / 2 });
  }
  /** @param {number} at @param {number} spare @param {number} more */
  const within = (at, spare, more) =>
    Math.max(Math.min(0, spare / 2), Math.min(Math.max(spare / 2, spare + more), at));
  const [x, y] = [within(camera.x, wide - across, BUTTONS_PX / scale), within(camera.y, high - down, 0)];
  Object.assign(camera, { scale, x, y });
  sheet.setAttribute("viewBox", `${camera.x} ${camera.y} ${across} ${down}`);
}

/** @param {Point} point @returns {Point} */
function onSheet([x, y]) {
  const { left, top } = sheet.getBoundingClientRect();
  return [camera.x + (x - left) / camera.scale, camera.y + (y - top) / camera.scale];
}

/** What was under `from` comes to be under `to`. @param {Point} from @param {Point} to @param {number} factor */
function move(from, to, factor) {
  const { easy, fit, room } = measure();
  const [x, y] = onSheet(from);
  camera.scale = Math.max(fit, Math.min(Math.max(easy * 3, fit), camera.scale * factor));
  camera.x = x - (to[0] - room.left) / camera.scale;
  camera.y = y - (to[1] - room.top) / camera.scale;
  draw();
}

/** @param {string} how */
export function zoom(how) {
  const { left, top, width, height } = sheet.getBoundingClientRect();
  /** @type {Point} */
  const middle = [left + width / 2, top + height / 2];
  move(middle, middle, how === "zoom-in" ? STEP : how === "fit" ? 0 : 1 / STEP);
  if (how === "fit") camera.x = -Infinity;
  draw();
}

function grip() {
  const [a = [0, 0], b = a] = fingers.values();
  /** @type {Point} */
  const middle = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
  return { middle, span: Math.hypot(a[0] - b[0], a[1] - b[1]) || 1 };
}

/** @param {(point: Point) => void} tapped */
export function watchMap(tapped) {
  sheet.addEventListener("pointerdown", (event) => {
    if (event.isPrimary) fingers.clear();
    travelled = fingers.size || event.button ? Infinity : 0;
    fingers.set(event.pointerId, [event.clientX, event.clientY]);
    sheet.setPointerCapture(event.pointerId);
  });
  sheet.addEventListener("pointermove", (event) => {
    if (!fingers.has(event.pointerId)) return;
    const before = grip();
    fingers.set(event.pointerId, [event.clientX, event.clientY]);
    const after = grip();
    travelled += Math.hypot(after.middle[0] - before.middle[0], after.middle[1] - before.middle[1]);
    move(before.middle, after.middle, after.span / before.span);
  });
  sheet.addEventListener("pointerup", (event) => {
    if (fingers.delete(event.pointerId) && travelled < TAP_PX && camera.scale) {
      tapped(onSheet([event.clientX, event.clientY]));
    }
  });
  sheet.onclick = () => {}; // or a phone gives a tap near a button to that button
  sheet.addEventListener("pointercancel", (event) => fingers.delete(event.pointerId));
  sheet.addEventListener("wheel", (event) => {
    event.preventDefault();
    /** @type {Point} */
    const at = [event.clientX, event.clientY];
    move(at, at, event.deltaY < 0 ? 1.15 : 1 / 1.15);
  });
  new ResizeObserver(draw).observe(byId("viewport"));
}

/** After the laptop has drawn it afresh. What has just been picked or asked about is brought into sight. */
export function showMap() {
  draw();
  void showScan();
  const { room, wide } = measure();
  if (!camera.scale || !room.width) return;
  const [{ at, lit }, { asked = "" }] = [byId("hand").dataset, byId("tray").dataset];
  const picked = at ? `[${at}]` : lit || "[]";
  /** @type {Point[]} */
  const spots = JSON.parse(picked !== shown.picked ? picked : "[]");
  if (picked === "[]" && asked && asked !== shown.asked) spots.push(JSON.parse(asked));
  shown = { picked, asked };
  const [across, down] = [room.width / camera.scale, room.height / camera.scale];
  const edge = Math.min(across * 0.36, down * 0.36, NEIGHBOURS_PX / camera.scale);
  const shifts = spots.map(([x, y]) => [
    Math.min(0, x - edge - camera.x) + Math.max(0, x + edge - camera.x - across),
    Math.min(0, y - edge - camera.y) + Math.max(0, y + edge - camera.y - down),
  ]);
  const [east, south] = shifts.sort((a, b) => Math.hypot(...a) - Math.hypot(...b))[0] ?? [0, 0];
  if (across < wide - 1) camera.x += east;
  camera.y += south;
  draw();
}

async function showScan() {
  const image = document.getElementById("backing");
  if (!image || image.dataset.asked) return;
  image.dataset.asked = "yes";
  const { status, body } = await ask("/backing", undefined, 60000);
  if (status !== 200) return void delete image.dataset.asked;
  const scan = await createImageBitmap(body);
  const [x, y, width, given, turn] = JSON.parse(image.dataset.place ?? "[]");
  const height = given ?? (width * scan.height) / scan.width;
  const transform = `rotate(${turn} ${x + width / 2} ${y + height / 2})`;
  const href = URL.createObjectURL(body);
  for (const [name, value] of Object.entries({ x, y, width, height, transform, href })) {
    image.setAttribute(name, value);
  }
}
