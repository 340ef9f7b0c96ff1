// Asks for a grid, which it spells as Golly does after a rule's colon.

import { ask, find, input } from "./dom.js";
import { send } from "./link.js";

// Such as :K30*+1,20. A star twists the two edges of that length, and a signed number shifts them against each other.
const spelling = /^:(?<kind>.)(?<width>\d+)(?<twist>\*)?(?<across>[+-]\d+)?(?:,(?<height>\d+)\*?(?<down>[+-]\d+)?)?/;

/** The shifts that each choice of edges can have. */
const shifts = { across: ["T", "K"], down: ["T", "K,"] };

/** @param {string} present the grid, as it ends a rule */
export async function chooseGrid(present) {
  const edges = find("edges", HTMLSelectElement);
  const [width, height, across, down] = ["width", "height", "across", "down"].map(input);
  const now = present.match(spelling)?.groups;
  edges.value = !now ? "" : now.kind === "K" && !now.twist ? "K," : now.kind;
  if (now) [width.value, height.value] = [now.width, now.height ?? now.width];
  [across.valueAsNumber, down.valueAsNumber] = [Number(now?.across ?? 0), Number(now?.down ?? 0)];
  const offerFields = () => {
    width.disabled = !edges.value;
    height.disabled = !edges.value || edges.value === "S";
    across.disabled = !shifts.across.includes(edges.value);
    down.disabled = !shifts.down.includes(edges.value);
  };
  edges.onchange = offerFields;
  offerFields();
  if ((await ask("gridDialog")) === null) return;

  /**
   * @param {HTMLInputElement} length
   * @param {HTMLInputElement} shift
   * @param {string} twistedBy the choice that twists these edges
   */
  const side = (length, shift, twistedBy) => {
    const by = shift.disabled ? 0 : shift.valueAsNumber;
    return `${length.valueAsNumber}${edges.value === twistedBy ? "*" : ""}${by > 0 ? "+" : ""}${by || ""}`;
  };
  const sides = height.disabled ? [side(width, across, "K")] : [side(width, across, "K"), side(height, down, "K,")];
  send("grid", { text: edges.value ? edges.value[0] + sides.join() : "P0" });
}
