/** Hands the style sheet's colours to the charts, which paint on a canvas. */

/** @param {string} name a custom property, without its dashes */
export function colour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** @param {number} index */
export function seriesColour(index) {
  return colour("series").split(/\s+/)[index] ?? colour("other");
}

/** From the colour of the least value to that of the greatest. */
export function heatColours() {
  return colour("heat").split(/\s+/);
}

/** @param {() => void} listener called on a switch between light and dark */
export function onThemeChange(listener) {
  matchMedia("screen and (prefers-color-scheme: dark)").addEventListener("change", listener);
}
