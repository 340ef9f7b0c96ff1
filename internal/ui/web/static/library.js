// The patterns on offer: the built-in ones, those in a server's folders, and work that the browser has kept.

import { $, focusBoard, input, make, setText } from "./dom.js";
import { load } from "./imports.js";

/**
 * @typedef {object} Entry
 * @property {number} [id] by which the player knows it
 * @property {File} [file] of one that the page itself has
 * @property {string} name
 * @property {string} about
 * @property {[number, number][] | null} cells of a built-in one
 */

const mostShown = 100;

/** @param {Entry[]} entries */
export function showLibrary(entries) {
  const search = input("search");
  const list = () => {
    const words = search.value.toLowerCase().split(/\s+/);
    /** @param {string} text */
    const matches = (text) => words.every((word) => text.toLowerCase().includes(word));
    const found = entries.filter(({ name, about }) => matches(`${name} ${about}`));
    found.sort((a, b) => Number(matches(b.name)) - Number(matches(a.name)));
    $("library").replaceChildren(...found.slice(0, mostShown).map(row));
    const hidden = found.length - mostShown;
    setText("more", found.length === 0 ? "Nothing matches." : hidden > 0 ? `Search to see ${hidden.toLocaleString("en")} more.` : "");
  };
  search.oninput = list;
  search.onkeydown = ({ key }) => {
    if (key === "Enter") $("library").querySelector("button")?.click();
  };
  list();
}

/** @param {Entry} entry */
function row({ id, file, name, about, cells }) {
  /** @param {string} route */
  const take = (route) => () => {
    focusBoard();
    load(route, file ? { label: name } : { entry: String(id) }, file);
  };
  const stamp = make("button", { type: "button", className: "stamp", name, title: `Stamp ${name}: ${about}`, onclick: take("float") });
  stamp.append(thumbnail(cells ?? []), make("span", {}, name), make("span", {}, about));
  return make("li", {}, stamp, make("button", { type: "button", title: `Open ${name} as a new universe`, onclick: take("state") }, "Open"));
}

/** @param {[number, number][]} cells */
function thumbnail(cells) {
  const [svg, path] = ["svg", "path"].map((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag));
  const [width, height] = [0, 1].map((axis) => Math.max(0, ...cells.map((cell) => cell[axis])) + 1);
  const margin = Math.max(5 - Math.max(width, height), 0) / 2;
  svg.setAttribute("viewBox", `${-margin} ${-margin} ${width + 2 * margin} ${height + 2 * margin}`);
  path.setAttribute("d", cells.map(([x, y]) => `M${x} ${y}h.9v.9h-.9z`).join(""));
  svg.append(path);
  return svg;
}
