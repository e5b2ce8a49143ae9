/** The one tooltip of the page. It is built from nodes, where ECharts' own is built from HTML. */
import { element, swatch } from "weft/dom.js";

/** @typedef {{ label: string, value: string, colour?: string }} TipRow */
/** @typedef {{ title: string, rows: TipRow[] }} Tip */

const GAP_PX = 14;
const box = document.body.appendChild(
  element("div", { className: "tooltip", role: "tooltip", hidden: true }),
);

/**
 * @param {Tip} tip
 * @param {MouseEvent} pointer
 */
export function showTip({ title, rows }, { clientX, clientY }) {
  box.replaceChildren(
    element("strong", {}, title),
    ...rows.map(({ label, value, colour }) =>
      element(
        "div",
        {},
        element("span", {}, colour ? swatch(colour) : null, label),
        element("span", {}, value),
      ),
    ),
  );
  box.hidden = false;
  box.style.left = `${beside(clientX, box.offsetWidth, innerWidth)}px`;
  box.style.top = `${beside(clientY, box.offsetHeight, innerHeight)}px`;
}

export function hideTip() {
  box.hidden = true;
}

/**
 * After the pointer if there is room, else before it.
 *
 * @param {number} pointer
 * @param {number} size
 * @param {number} room
 */
function beside(pointer, size, room) {
  return pointer + size + 2 * GAP_PX < room
    ? pointer + GAP_PX
    : Math.max(0, pointer - GAP_PX - size);
}
