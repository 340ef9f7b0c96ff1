// All that the user can ask for, in the order of the list of keys.

import { copy, cut, paste } from "./clipboard.js";
import { $, ask, input } from "./dom.js";
import { download, picture } from "./exports.js";
import { chooseGrid } from "./grid.js";
import { openDialog } from "./imports.js";
import { cancelJobs } from "./jobs.js";
import { send } from "./link.js";
import { chooseGeneration, identify } from "./universe.js";

/** @import {Action} from "./keys.js" */
/** @import {Looks} from "./looks.js" */
/** @import {Palette} from "./palette.js" */
/** @import {Screen} from "./screen.js" */
/** @import {Tools} from "./tools.js" */

/** @type {Record<string, [number, number]>} */
const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const panPixels = 80;

/**
 * @param {string} what
 * @param {Parameters<typeof send>[1]} [fields]
 */
const sends = (what, fields) => () => send(what, fields);

/**
 * @param {{screen: Screen, tools: Tools, palette: Palette, looks: Looks}} parts
 * @returns {Record<string, Action>}
 */
export function actionsOf({ screen, tools, palette, looks }) {
  /** @param {string} id */
  const type = (id) => () => {
    looks.toggle("panel", true);
    input(id).focus();
    input(id).select();
  };
  const selectAll = () => {
    getSelection()?.removeAllRanges();
    tools.choose("select");
    send("selectAll");
  };
  const dismiss = () => ($("jobs").hasChildNodes() ? cancelJobs() : tools.dismiss());
  const listKeys = () => {
    ask("keysDialog");
    $("keysTitle").focus(); // and not the button at its end
  };
  return {
    toggle: { about: "Play or pause", keys: ["Space"], run: sends("toggle") },
    step: { about: "One generation on", keys: ["n", "."], run: sends("step") },
    back: { about: "One generation back", keys: ["N", ","], run: sends("back") },
    goto: { about: "Go to a generation", keys: ["g"], run: () => chooseGeneration(screen.frame?.generation ?? "") },
    reset: { about: "Reset to the start of this run", keys: ["r"], run: sends("reset") },
    faster: { about: "Twice as fast", keys: ["]"], run: sends("faster", { by: 1 }) },
    slower: { about: "Half as fast", keys: ["["], run: sends("faster", { by: -1 }) },
    undo: { about: "Undo", keys: ["u", "Ctrl+Z"], run: sends("undo") },
    redo: { about: "Redo", keys: ["U", "Ctrl+Y", "Ctrl+Shift+Z"], shown: "U or Ctrl+Y", run: sends("redo") },

    panView: {
      about: "Move the view",
      keys: Object.keys(arrows),
      shown: "Arrows",
      run: (key) => send("pan", { x: panPixels * arrows[key][0], y: panPixels * arrows[key][1] }),
    },
    in: { about: "Zoom in", keys: ["+", "="], run: sends("magnify", { by: 1 }) },
    out: { about: "Zoom out", keys: ["-"], run: sends("magnify", { by: -1 }) },
    fit: { about: "Show everything", keys: ["f"], run: sends("fit") },
    follow: { about: "Follow the pattern", keys: ["F"], run: sends("follow") },
    lines: { about: "Grid lines", keys: ["#"], run: () => looks.toggle("lines") },
    nextTheme: { about: "The next theme", keys: ["T"], run: () => looks.nextTheme() },
    panel: { about: "The side panel", keys: ["b"], run: () => looks.toggle("panel") },

    pan: { about: "Drag the view", keys: ["m"], run: () => tools.choose("pan") },
    draw: { about: "Draw", keys: ["d"], run: () => tools.choose("draw") },
    erase: { about: "Erase", keys: ["e"], run: () => tools.choose("erase") },
    select: { about: "Select, or move the selection", keys: ["s"], run: () => tools.choose("select") },
    state: { about: "Draw with a state", keys: [..."123456789"], shown: "1 to 9", run: (key) => palette.choose(Number(key)) },
    nextState: { about: "The state before, or after", keys: ["<", ">"], run: (key) => palette.shift(key === "<" ? -1 : 1) },
    nudge: {
      about: "Move the pointer by a cell",
      keys: Object.keys(arrows).map((key) => `Shift+${key}`),
      shown: "Shift+arrows",
      run: (key) => tools.nudge(...arrows[key.slice("Shift+".length)]),
    },
    enter: { about: "Press at the pointer", keys: ["Enter", "Shift+Enter"], shown: "Enter", run: () => tools.enter() },

    selectAll: { about: "Select all", keys: ["Ctrl+A"], run: selectAll },
    cut: { about: "Cut", keys: ["Ctrl+X"], run: () => screen.hasSelection && cut() },
    copy: { about: "Copy as RLE", keys: ["Ctrl+C"], run: () => copy(screen.hasSelection) },
    paste: { about: "Paste", keys: ["Ctrl+V"], run: paste },
    turn: { about: "Turn clockwise", keys: ["t"], run: sends("turn") },
    flipX: { about: "Flip left to right", keys: ["x"], run: sends("flipX") },
    flipY: { about: "Flip top to bottom", keys: ["y"], run: sends("flipY") },
    scatter: { about: "Fill the selection at random", keys: ["*"], run: sends("scatter") },
    delete: { about: "Clear the selection", keys: ["Delete", "Backspace"], shown: "Delete", run: sends("delete") },
    dismiss: { about: "Put down, put away, or cancel", keys: ["Escape"], run: dismiss },

    typeRule: { about: "Change the rule", keys: ["R"], run: type("rule") },
    chooseGrid: { about: "Change the grid", keys: ["G"], run: () => chooseGrid(screen.frame?.grid ?? "") },
    typeSearch: { about: "Search the library", keys: ["/"], run: type("search") },
    soup: { about: "Start again from random cells", keys: ["S"], run: sends("soup") },
    clear: { about: "Clear the board", keys: ["c"], run: sends("clear") },
    identify: { about: "Identify the selection, or all", keys: ["i"], run: identify },
    open: { about: "Open a pattern", keys: ["o"], run: openDialog },
    download: { about: "Download the pattern", keys: ["w", "Ctrl+S"], run: download },
    picture: { about: "Save a picture of the view", keys: ["p"], run: () => picture(screen.showsLines) },
    keys: { about: "List the keys", keys: ["?"], run: listKeys },
  };
}
