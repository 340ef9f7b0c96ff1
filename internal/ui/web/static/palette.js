// The states that can be drawn, in the rule's colours.

import { $, make } from "./dom.js";
import { send } from "./link.js";

/** @import {Frame} from "./frame.js" */

export class Palette {
  #states = "";
  #state = 1;
  #onChoice;

  /** @param {() => void} onChoice */
  constructor(onChoice) {
    this.#onChoice = onChoice;
  }

  /** @param {Frame} frame */
  show({ colours, stateNames }) {
    const states = JSON.stringify([colours, stateNames]);
    if (states === this.#states) return;
    this.#states = states;
    $("palette").hidden = colours.length <= 2;
    $("palette").replaceChildren(...colours.slice(1).map((colour, i) => this.#swatch(i + 1, colour, stateNames[i + 1])));
    if (this.#state >= colours.length) this.#state = 1;
    this.announce();
  }

  /**
   * @param {number} state
   * @param {string} colour
   * @param {string} name or ""
   */
  #swatch(state, colour, name) {
    const text = `${state} ${name}`.trim();
    const button = make("button", { type: "button", title: `State ${text}`, onclick: () => this.choose(state) }, text);
    const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
    Object.assign(button.style, { background: colour, color: 0.3 * red + 0.6 * green + 0.1 * blue > 140 ? "black" : "white" });
    return button;
  }

  /** @param {number} state */
  choose(state) {
    const swatch = $("palette").children[state - 1];
    if (!swatch) return;
    this.#state = state;
    swatch.scrollIntoView({ block: "nearest" });
    this.announce();
    this.#onChoice();
  }

  /** @param {number} by */
  shift(by) {
    this.choose(this.#state + by);
  }

  /** Tells the player and the user which state is chosen. */
  announce() {
    send("ink", { x: this.#state });
    for (const [i, swatch] of [...$("palette").children].entries()) swatch.ariaPressed = String(i + 1 === this.#state);
  }
}
