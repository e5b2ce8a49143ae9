/** Builds the page's elements. Strings always become text nodes, so a name cannot be markup. */

/** @typedef {Node | string | null} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} properties
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter((child) => child !== null));
  return node;
}

/** @param {string} text */
export function note(text) {
  return element("p", { className: "note" }, text);
}

/**
 * Adds a titled place for a chart or a table.
 *
 * @param {HTMLElement} parent
 * @param {string} title
 * @param {string} [explanation]
 */
export function figure(parent, title, explanation) {
  const heading = element("h3", {}, title);
  const caption = element("figcaption", {}, heading, explanation ? note(explanation) : null);
  return parent.appendChild(element("figure", {}, caption));
}

/**
 * Replaces the title and the explanation of a figure.
 *
 * @param {HTMLElement} place
 * @param {string} title
 * @param {string} text
 */
export function caption(place, title, text) {
  place.querySelector("figcaption")?.replaceChildren(element("h3", {}, title), note(text));
}

/**
 * A drop-down list, hidden if there is nothing to choose. The first option starts as chosen.
 *
 * @template T
 * @param {string} label
 * @param {[label: string, value: T][]} options
 * @param {(value: T) => void} onChange
 */
export function choice(label, options, onChange) {
  const select = element("select", { ariaLabel: label });
  options.forEach(([text]) => select.add(element("option", {}, text)));
  select.addEventListener("change", () => onChange(options[select.selectedIndex][1]));
  return element("label", { hidden: options.length < 2 }, `${label} `, select);
}

/** @param {HTMLElement[]} inputs */
export function controls(...inputs) {
  const hidden = inputs.every((input) => input.hidden);
  return element("div", { className: "controls", hidden }, ...inputs);
}

/** @param {string} background a CSS colour or gradient */
export function swatch(background) {
  const node = element("span", { className: "swatch" });
  node.style.background = background;
  return node;
}
