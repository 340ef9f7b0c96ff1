// Takes the manual's picture of the page.

import { test } from "node:test";
import { inEachBrowser } from "./player.js";

inEachBrowser(
  (play) => {
    test("docs/images/web.png", async (t) => {
      const p = await play(t, ["puffer-train"]);
      await p.press("-", "-");
      await p.drag([20, 0], [-5, 0]);
      await p.press("s");
      await p.drag([-28.3, -9.5], [-22.5, -2.8]);
      await p.press(" ");
      await p.shows("#generation", /^[4-9]\d\d/);
      await p.page.screenshot({ path: "../../../docs/images/web.png" });
    });
  },
  ["page"],
);
