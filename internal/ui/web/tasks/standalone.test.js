// What only the page that needs no server has.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { addressFor, eventually, inEachBrowser, life, pageFile } from "./player.js";

/** @import {TestContext} from "node:test" */
/** @import {Player} from "./player.js" */

/**
 * Serves some pages as a static host does, until the test ends. It returns its address, and the paths that are asked for.
 * @param {TestContext} t
 * @param {Record<string, string | Buffer>} pages by their paths
 */
async function staticHost(t, pages) {
  /** @type {string[]} */
  const asked = [];
  const server = createServer(({ url = "" }, response) => {
    asked.push(url);
    response.writeHead(pages[url] ? 200 : 404, { "Content-Type": "text/html" }).end(pages[url]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return { asked, origin: `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}` };
}

/**
 * Gives the page a message as if from its worker.
 * @param {Player} p
 * @param {object} data
 */
const hearFromWorker = (p, data) =>
  p.page.evaluate((data) => Reflect.get(window, "worker").dispatchEvent(new MessageEvent("message", { data })), data);

test("the page is at most 5 MB", () => assert.ok(statSync(pageFile).size <= 5e6, `it has ${statSync(pageFile).size} bytes`));

inEachBrowser(
  (play) => {
    test("a link and a saved page have all of the pattern, and its text stays text", async (t) => {
      const markup = `"></script><img src=x onerror=document.title=1> & 1+1 <!--`;
      const p = await play(t, ["--plane"]);
      await p.drop(`#N tub\n#C ${markup}\n#CXRLE Pos=5,-7 Gen=3\nx = 3, y = 3, rule = B36/S23:T30+5,20\nbo$obo$bo!`, "tub.rle");
      await p.shows("#name", "tub");
      await p.press("l");
      await p.has("#shareDialog[open]");
      const link = await p.text("#link");
      await p.page.click('#shareDialog [value="page"]');
      const { path } = await p.downloaded("tub-3.html");
      const whole = /Pos=5,-7 Gen=3\n(#.*\n)*x = 3, y = 3, rule = B36\/S23:T30\+5,20\nbo\$obo\$bo!/;
      assert.match(execFileSync(life, ["convert", path, "-"], { encoding: "utf8", stdio: "pipe" }), whole);

      for (const address of [link, pathToFileURL(path).href]) {
        await p.page.goto("about:blank");
        await p.visit(address);
        await p.holds(whole);
        await p.shows("#comments", `${markup}\n`);
        assert.deepEqual(await p.page.evaluate(() => [document.images.length, document.title]), [0, "life"]);
      }
    });

    test("work outlasts a reload, and a later visit finds it in the library", async (t) => {
      const p = await play(t, ["block"]);
      await p.press("d");
      await p.drag([4, 4], [6, 4]);
      await p.press("n");
      await p.shows("#generation", "1");
      const edited = /Gen=1\n(#.*\n)*.*\n2o\$2o3\$6bo\$6bo\$6bo!/;
      await p.holds(edited);
      await p.reload();
      await p.holds(edited);
      await p.reload();
      await p.holds(edited);

      await p.page.goto("about:blank");
      await p.visit(addressFor(["glider"]));
      await p.shows("#notice:not([hidden])", /earlier visit/);
      await p.page.click("#library li:first-child :last-child[title^=Open]");
      await p.shows("#population", "7");
    });

    test("it opens from a static host and in a frame, and asks for nothing else", async (t) => {
      const frame = (/** @type {string} */ more) => `<iframe ${more} src="life.html#pattern=glider&to=4&play&embed"></iframe>`;
      const forum = `<link rel="icon" href="data:,">${frame("")}${frame('sandbox="allow-scripts"')}`;
      const { origin, asked } = await staticHost(t, { "/life.html": readFileSync(pageFile), "/forum.html": forum });
      const p = await play(t, [], undefined, async () => `${origin}/life.html#pattern=acorn&to=5206`);
      await p.shows("#population", "633");

      await p.page.goto(`${origin}/forum.html`);
      for (const i of [0, 1]) {
        await eventually(async () => {
          const inside = p.page.mainFrame().childFrames()[i];
          assert.match(await inside.$eval("#brief", (brief) => brief.textContent), /^gen \d\d+ · pop 5$/);
          assert.deepEqual(await inside.$$eval("#toggle, #draw, #side", (all) => all.map((e) => e.checkVisibility())), [true, false, false]);
        });
      }
      assert.deepEqual([...new Set(asked)], ["/life.html", "/forum.html"]);
    });

    test("a bad address says why, and leaves an editor", async (t) => {
      const p = await play(t, ["glider", "--rule", "B9"]);
      await p.shows("#notice:not([hidden])", /B9/);
      await p.press("d", "Enter");
      await p.shows("#population", "1");
    });

    test("HashLife goes far, and stops with a message before the browser's stack ends", async (t) => {
      const p = await play(t, ["r-pentomino", "--to", "2^2000"]);
      await p.shows("#generationDigits", (1n << 2000n).toLocaleString("en"));
      await p.shows("#population", "116");
      await p.press("g");
      await p.type("2^10000\n");
      await p.shows("#notice:not([hidden])", /further than 2\^2048 cells/);
      await p.shows("#population", "116");
    });

    test("the browser asks before it leaves an edit that is not kept yet", async (t) => {
      const p = await play(t, ["block"]);
      const wouldAsk = () => p.page.evaluate(() => !window.dispatchEvent(new Event("beforeunload", { cancelable: true })));
      assert.equal(await wouldAsk(), false);
      await hearFromWorker(p, { kind: "behind", isBehind: true }); // as when a large pattern takes long to write
      await eventually(async () => assert.equal(await wouldAsk(), true));
      await p.press("d", "Enter");
      await eventually(async () => assert.equal(await wouldAsk(), false));
    });

    test("running out of memory is a message, and loses nothing", async (t) => {
      const p = await play(t, ["2o!", "--rule", "Seeds", "--memory", "1MiB"]);
      await p.press("d");
      await p.drag([3, 1], [5, 3]);
      await p.shows("#population", "5");
      await p.press("g");
      await p.type("1e6\n");
      await p.shows("#notice:not([hidden])", /memory/);
      await p.press("r");
      await p.shows("#generation", "0");
      await p.shows("#population", "5");
    });

    test("an engine that has stopped goes on from the last edit", async (t) => {
      const p = await play(t, ["block"]);
      await p.press("d");
      await p.drag([4, 4], [6, 4]);
      await p.press("n");
      await p.shows("#generation", "1");
      await p.holds(/6bo!/);
      await hearFromWorker(p, { kind: "stopped", cause: "out of memory" });
      await p.shows("#notice:not([hidden])", /stopped \(out of memory\)/);
      await p.press("n");
      await p.holds(/Gen=2\n(#.*\n)*.*\n2o\$2o4\$5b3o!/);
    });
  },
  ["page"],
);
