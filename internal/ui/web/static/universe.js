// Asks for a rule or a generation, and what the pattern is.

import { $, ask, focusBoard, input, make } from "./dom.js";
import { requestJSON } from "./jobs.js";
import { send } from "./link.js";

/** The box always shows the rule that runs, except while another is being typed. Only Enter applies that. */
export class RuleBox {
  #box = input("rule");
  #rule = "";
  #typing = false;

  constructor() {
    this.#box.oninput = () => {
      this.#typing = true;
    };
    this.#box.onblur = () => {
      this.#typing = false;
      this.show(this.#rule);
    };
    $("ruleForm").onsubmit = (event) => {
      event.preventDefault();
      if (this.#typing) send("rule", { text: this.#box.value });
      focusBoard();
    };
  }

  /** @param {string} rule */
  show(rule) {
    this.#rule = rule;
    if (!this.#typing && this.#box.value !== rule) this.#box.value = rule;
  }
}

/** @param {string} present */
export async function chooseGeneration(present) {
  const answer = ask("gotoDialog");
  Object.assign(input("target"), { value: present }).select();
  if ((await answer) !== null) send("goto", { text: input("target").value });
}

export async function identify() {
  /** @type {[label: string, text: string][] | null} */
  const lines = await requestJSON("Identifying", "GET /identity");
  if (!lines) return;
  $("identity").replaceChildren(...lines.flatMap(([label, text]) => [make("dt", {}, label), make("dd", {}, text)]));
  await ask("identityDialog");
}
