// The page holds no cells. It sends what the user does to the player, and shows the frames that come back.
// This module joins the others.

import { actionsOf } from "./actions.js";
import { listenForPaste } from "./clipboard.js";
import { listenToPointers, listenToWheel } from "./gestures.js";
import { Graph } from "./graph.js";
import { listenForFiles } from "./imports.js";
import { requestJSON } from "./jobs.js";
import { bind } from "./keys.js";
import { showLibrary } from "./library.js";
import { page, send } from "./link.js";
import { Looks } from "./looks.js";
import { showHealth } from "./notices.js";
import { Palette } from "./palette.js";
import { showReadouts } from "./readouts.js";
import { Screen } from "./screen.js";
import { Tools } from "./tools.js";
import { RuleBox } from "./universe.js";

/** @import {Action} from "./keys.js" */
/** @import {Entry} from "./library.js" */
/** @import {Link} from "./link.js" */

/**
 * What a page may have beyond the editor.
 * @typedef {object} Extras
 * @property {Record<string, Action>} [actions]
 * @property {Promise<Entry[]>} [entries] that come first in the library
 */

/**
 * @param {Link} link
 * @param {Extras} extras
 */
export function startEditor(link, { actions, entries } = {}) {
  page.link = link;
  const screen = new Screen();
  const tools = new Tools(screen);
  const palette = new Palette(() => tools.chooseForInk());
  const looks = new Looks(screen);
  const graph = new Graph();
  const ruleBox = new RuleBox();

  bind({ ...actionsOf({ screen, tools, palette, looks }), ...actions });
  listenToPointers(screen.canvas, tools);
  listenToWheel(screen.canvas);
  listenForFiles();
  listenForPaste();
  new ResizeObserver(() => {
    screen.keepPointerInside();
    send("screen", screen.size);
  }).observe(screen.canvas);

  link.connect({
    async onConnect() {
      looks.announce();
      palette.announce();
      /** @type {{swatches: import("./looks.js").Theme[], stamps: Entry[]} | null} */
      const menu = await requestJSON("Reading the library", "GET /menu");
      if (!menu) return;
      looks.offer(menu.swatches);
      showLibrary([...((await entries) ?? []), ...menu.stamps]);
    },
    onFrame(frame) {
      looks.note(frame);
      screen.show(frame);
      tools.refresh();
      palette.show(frame);
      ruleBox.show(frame.rule);
      showReadouts(frame);
      graph.add(frame);
    },
    onHealth: showHealth,
  });
}
