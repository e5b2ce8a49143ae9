/** Tables that sort by any column and show their first rows until asked for the rest. */
import { element } from "weft/dom.js";
import { count } from "weft/format.js";

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => string | number | null} value null if unknown
 * @property {(value: number, row: Row) => string} [format] makes it a column of numbers
 * @property {(row: Row) => Node} [content] takes the place of the text
 * @property {boolean} [bar] draws each number against the column's greatest
 * @property {boolean} [code] for names from the program or the system
 */

/**
 * Columns in which nothing is known are left out.
 *
 * @template Row
 * @param {Column<Row>[]} allColumns
 * @param {Row[]} givenRows
 * @param {number} firstRows
 */
export function table(allColumns, givenRows, firstRows = 10) {
  const rows = [...givenRows];
  const columns = allColumns.filter((column) => rows.some((row) => column.value(row) !== null));
  const cells = columns.map((column) => cellMaker(column, rows));
  const body = element("tbody");
  const more = element("button", { hidden: rows.length <= firstRows });
  let expanded = false;
  const fill = () => {
    const shown = expanded ? rows : rows.slice(0, firstRows);
    body.replaceChildren(...shown.map((row) => element("tr", {}, ...cells.map((of) => of(row)))));
    more.textContent = expanded ? "Show fewer" : `Show ${count(rows.length - firstRows)} more`;
  };
  more.addEventListener("click", () => {
    expanded = !expanded;
    fill();
  });
  const headers = columns.map((column) => {
    const button = element("button", {}, column.title);
    const header = element("th", { scope: "col", className: alignment(column) }, button);
    button.addEventListener("click", () => {
      const descending = header.ariaSort ? header.ariaSort === "ascending" : !!column.format;
      headers.forEach((other) => other.removeAttribute("aria-sort"));
      header.ariaSort = descending ? "descending" : "ascending";
      rows.sort((a, b) => (descending ? -1 : 1) * compare(column.value(a), column.value(b)));
      fill();
    });
    return header;
  });
  fill();
  const head = element("thead", {}, element("tr", {}, ...headers));
  return element("div", { className: "table" }, element("table", {}, head, body), more);
}

/**
 * @template Row
 * @param {Column<Row>} column
 * @param {Row[]} rows
 * @returns {(row: Row) => HTMLElement}
 */
function cellMaker(column, rows) {
  const greatest = column.bar ? Math.max(...rows.map((row) => Number(column.value(row)))) : 0;
  return (row) => {
    const value = column.value(row);
    const text = value === null ? "–" : (column.format?.(Number(value), row) ?? String(value));
    const content = column.content?.(row) ?? (column.code ? element("code", {}, text) : text);
    const cell = element("td", { className: alignment(column) }, content);
    cell.classList.toggle("code", column.code === true);
    if (greatest > 0) {
      cell.classList.add("bar");
      cell.style.setProperty("--fill", `${(100 * Math.max(0, Number(value))) / greatest}%`);
    }
    return cell;
  };
}

/** @param {{ format?: unknown }} column */
function alignment(column) {
  return column.format ? "number" : "";
}

/**
 * @param {string | number | null} a
 * @param {string | number | null} b
 */
function compare(a, b) {
  return typeof a === "string" || typeof b === "string"
    ? String(a ?? "").localeCompare(String(b ?? ""), "en", { numeric: true })
    : (a ?? -1) - (b ?? -1);
}
