// What only `life play --web` has.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { desktop, inEachBrowser, scratch } from "./player.js";
import { HTTPSProxy } from "./proxy.js";

inEachBrowser(
  (play) => {
    test("a folder's files are in the library", async (t) => {
      const folder = scratch(t);
      mkdirSync(join(folder, "still"));
      writeFileSync(join(folder, "still", "my-tub.rle"), "#N Tub\nx = 3, y = 3\nbo$obo$bo!");
      const p = await play(t, ["glider", "--library", folder]);
      await p.press("/");
      await p.type("still tub");
      await p.page.click('[title="Open my-tub.rle as a new universe"]');
      await p.shows("#name", "Tub");
    });

    test("a huge download asks first, can be cancelled, and holds up nothing", async (t) => {
      const saved = join(scratch(t), "saved.rle");
      const p = await play(t, ["2o$2o239998$240000b2o$240000b2o!", "-o", saved]); // 58 GB as plain text
      const start = async () => {
        await p.press("w");
        await p.has("#downloadDialog[open]");
        await p.page.click("[value=cells]");
        await p.page.click("#downloadDialog [type=submit]");
        await p.shows("#downloadDialog[open] #huge:not([hidden])", /58 GB/);
        await p.page.click("#anyway");
        await p.page.click("#downloadDialog [type=submit]");
        await p.shows("#jobs", /Downloading/);
      };
      await start();
      await p.press("n");
      await p.shows("#generation", "1");
      await p.press("Escape");
      await p.shows("#jobs", "");
      await start();
      p.server?.kill("SIGINT");
      await once(p.server ?? assert.fail(), "exit");
      assert.match(readFileSync(saved, "utf8"), /Gen=1\n.*\n2o\$2o239998\$240000b2o\$240000b2o!/);
      await p.shows("#notice:not([hidden])", /Downloading failed/);
    });

    test("a download that stalls the player is reported until it ends", async (t) => {
      const p = await play(t, ["--random", "0.3", "--torus", "16384x16384", "--memory", "60M"]); // no room for a copy
      const unread = await fetch(`${p.address.replace("/?", "/state?")}&format=cells`);
      await p.shows("#offline:not([hidden])", /is busy/);
      await p.has("#step:disabled");
      await unread.body?.cancel();
      await p.has("#step:enabled");
      await p.press("n");
      await p.shows("#generation", "1");
    });

    test("behind an HTTPS proxy, the page says when the server hangs or is cut off, and finds it again", async (t) => {
      const proxy = new HTTPSProxy(t);
      const p = await play(t, ["glider"], desktop, (address) => proxy.before(address));
      await p.press("-");
      await p.shows("#scale", "8:1");

      p.server?.kill("SIGSTOP");
      await p.shows("#offline:not([hidden])", /does not answer/);
      await p.has("#step:disabled");
      p.server?.kill("SIGCONT");
      await p.has("#step:enabled");

      await p.press("?");
      proxy.cut();
      await p.shows("#offline:not([hidden])", /has stopped/);
      const clip = (await (await p.page.$("#offline"))?.boundingBox()) ?? assert.fail();
      const news = () => p.page.screenshot({ clip: { ...clip, x: clip.x + 10, y: clip.y + 8, width: 80, height: 16 }, encoding: "base64" });
      const overDialog = await news();
      await p.page.click("#keysDialog .closes");
      await p.has("#keysDialog:not([open])");
      assert.equal(overDialog, await news(), "the dialog neither covers the news nor dims it");
      proxy.mend();
      await p.has("#step:enabled");
      await p.press("n");
      await p.shows("#generation", "1");
      await p.shows("#scale", "8:1");
    });
  },
  ["server"],
);
