// How the page looks: the theme, the view, the grid lines and the side panel. All of it outlasts a reload.

import { $, make } from "./dom.js";
import { page, send } from "./link.js";
import { recall, rememberOnLeaving } from "./tab-memory.js";

/** @import {Frame} from "./frame.js" */
/** @import {Screen} from "./screen.js" */
/** @typedef {{name: string, ground: string, ink: string}} Theme */
/** @typedef {{theme?: string, place?: string, lines: boolean, panel: boolean}} Choices */

export class Looks {
  #key = `looks ${page.link.name}`;
  /** @type {Choices} */
  #choices = { lines: true, panel: matchMedia("(min-width: 721px)").matches && !document.querySelector(".embed"), ...recall(this.#key) };
  /** @type {Theme[]} */
  #themes = [];
  #screen;

  /** @param {Screen} screen */
  constructor(screen) {
    this.#screen = screen;
    this.#apply();
    rememberOnLeaving(this.#key, () => this.#choices);
  }

  /** Tells a new viewer what this page was showing. */
  announce() {
    const { theme, place } = this.#choices;
    if (theme) send("theme", { text: theme });
    if (place) send("look", { text: place });
    send("screen", this.#screen.size);
  }

  /** @param {Frame} frame */
  note({ theme, place }) {
    const changed = theme !== this.#choices.theme;
    Object.assign(this.#choices, { theme, place });
    if (changed) this.#apply();
  }

  /** @param {Theme[]} themes */
  offer(themes) {
    this.#themes = themes;
    $("themes").replaceChildren(...themes.map(swatch));
    this.#apply();
  }

  nextTheme() {
    const names = this.#themes.map(({ name }) => name);
    send("theme", { text: names[(names.indexOf(this.#choices.theme ?? "") + 1) % names.length] });
  }

  /**
   * @param {"lines" | "panel"} part
   * @param {boolean} shown
   */
  toggle(part, shown = !this.#choices[part]) {
    this.#choices[part] = shown;
    this.#apply();
  }

  #apply() {
    const { theme, lines, panel } = this.#choices;
    document.documentElement.classList.toggle("light", theme === "paper");
    for (const button of $("themes").children) button.ariaPressed = String(button.getAttribute("name") === theme);
    $("lines").ariaPressed = String(lines);
    $("panel").ariaPressed = String(panel);
    $("side").hidden = !panel;
    Object.assign(this.#screen, { showsLines: lines }).paint();
  }
}

/** @param {Theme} theme */
function swatch({ name, ground, ink }) {
  const button = make("button", { type: "button", name, title: `${name} (T for the next)`, ariaLabel: name }, "■");
  button.onclick = () => send("theme", { text: name });
  Object.assign(button.style, { background: ground, color: ink });
  return button;
}
