// The editor, with its board on the first OpenCL device.

import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { inEachBrowser, life } from "./player.js";

const skip = spawnSync(life, ["devices"]).status !== 0 && !process.env.CI && "OpenCL has no device";

inEachBrowser(
  (play) => {
    test("draw, run, go back and undo on a device", { skip }, async (t) => {
      const p = await play(t, ["glider", "--torus", "40x30", "--engine", "gpu", "--device", "0"]);
      await p.page.click("#draw");
      await p.drag([-15, 10], [-13, 10]);
      await p.shows("#population", "8");
      await p.press("g");
      await p.type("21\n");
      await p.shows("#generation", "21");
      await p.press("N");
      await p.holds(/Pos=-15,4 Gen=20\n(#.*\n)*x = 22, y = 7, /);
      await p.shows("#engine", /gpu/);
      await p.press("r", "u", "u", "u", "u");
      await p.shows("#population", "5");
    });
  },
  ["server"],
);
