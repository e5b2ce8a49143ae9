/** Lets the reader drag across a chart to choose a stretch of its horizontal axis. */
import { MARGINS } from "weft/chart.js";
import { element } from "weft/dom.js";

/** A shorter drag is a click that slipped. */
const MIN_DRAG_PX = 4;

/**
 * @param {HTMLElement} box holds the chart
 * @param {(from: number, to: number) => void} onBrush takes fractions of the plot's width
 * @param {(x: number, y: number) => void} onClick takes fractions of the plot, from its top left
 */
export function addBrush(box, onBrush, onClick) {
  const cover = box.appendChild(element("div", { className: "brush", hidden: true }));
  cover.style.top = `${MARGINS.top}px`;
  cover.style.bottom = `${MARGINS.bottom}px`;
  const plotWidth = () => box.clientWidth - MARGINS.left - MARGINS.right;
  const position = (/** @type {PointerEvent} */ { clientX }) =>
    Math.max(0, Math.min(plotWidth(), clientX - box.getBoundingClientRect().left - MARGINS.left));
  /** @type {number | null} */
  let start = null;

  box.addEventListener("pointerdown", (event) => {
    if (event.button === 0) {
      start = position(event);
      box.setPointerCapture(event.pointerId);
    }
  });
  box.addEventListener("pointermove", (event) => {
    if (start !== null) {
      cover.style.left = `${MARGINS.left + Math.min(start, position(event))}px`;
      cover.style.width = `${Math.abs(position(event) - start)}px`;
      cover.hidden = false;
    }
  });
  box.addEventListener("pointerup", (event) => {
    if (start !== null && Math.abs(position(event) - start) >= MIN_DRAG_PX) {
      onBrush(start / plotWidth(), position(event) / plotWidth());
    } else if (start !== null) {
      const y = event.clientY - box.getBoundingClientRect().top - MARGINS.top;
      onClick(start / plotWidth(), y / (box.clientHeight - MARGINS.top - MARGINS.bottom));
    }
  });
  box.addEventListener("lostpointercapture", () => {
    start = null;
    cover.hidden = true;
  });
}
