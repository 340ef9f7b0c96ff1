// What the editor shows is what is so, and a key does what the user sees it is for. On the server and on the page alike.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, inEachBrowser, phone } from "./player.js";

inEachBrowser((play, browser) => {
  test("a saved picture is the board as it is shown", async (t) => {
    const p = await play(t, ["glider", "--torus", "24x16"]);
    for (const generation of ["1", "2", "3"]) {
      await p.press("n");
      await p.shows("#generation", generation);
    }
    await p.press("p");
    await p.page.click('#pictureDialog [value="png"]');
    const { bytes } = await p.downloaded("glider-3.png");
    const { colours, furthest } = await p.page.$eval(
      "canvas#screen",
      async (board, png) => {
        const { width, height } = board;
        const context = new OffscreenCanvas(width, height).getContext("2d");
        context?.drawImage(await createImageBitmap(new Blob([Uint8Array.from(png)])), 0, 0);
        const [saved, shown] = [context, board.getContext("2d")].map((c) => c?.getImageData(0, 0, width, height).data ?? Uint8ClampedArray.of());
        return {
          colours: new Set(new Uint32Array(shown.buffer)).size,
          furthest: shown.reduce((most, level, i) => Math.max(most, Math.abs(level - saved[i])), 0),
        };
      },
      [...bytes],
    );
    assert.ok(colours >= 7, "the ground, two kinds of line, the outside, cells and trails");
    assert.equal(furthest, 0);
  });

  test("the graph draws nothing between generations that it has seen", async (t) => {
    const p = await play(t, ["block"]);
    const inkInTheMiddle = () =>
      p.page.$eval("canvas#graph", (graph) =>
        graph
          .getContext("2d")
          ?.getImageData(graph.width / 4, 20, 1, 40)
          .data.some(Boolean),
      );
    await p.press("n");
    await eventually(async () => assert.equal(await inkInTheMiddle(), true));
    await p.press("g");
    await p.type("500 \n");
    await p.shows("#generation", "500");
    assert.equal(await inkInTheMiddle(), false);
  });

  test("a long way shows its progress, and a long population all its digits", async (t) => {
    const p = await play(t, ["--random", "0.3", "--torus", "2048x2048"]);
    await p.press("g");
    await p.type("1e9\n");
    await p.has("#way:not([hidden])");
    await p.press(" ");
    await p.has("#way[hidden]");

    await p.drop(`[M2]\n${"********$".repeat(8)}\n${fullSquares(60)}`, "full.mc");
    await p.shows("#populationDigits", (1n << 120n).toLocaleString("en"));
  });

  test("the grid's dialog keeps a shift and a twist", async (t) => {
    const p = await play(t, ["glider"]);
    for (const [before, after] of [
      ["T30+5,20", "T40+5,20"],
      ["T30,20-3", "T40,20-3"],
      ["K30*+1,20", "K40*+1,20"],
      ["K30,20*", "K40,20*"],
    ]) {
      await p.press("R");
      await p.type(`Life:${before}\n`);
      await p.shows("#grid", before);
      await p.press("G", "Tab");
      await p.type("40\n");
      await p.shows("#grid", after);
    }
  });

  test("text and focus stay out of the way", async (t) => {
    const p = await play(t, ["glider", "--rule", "WireWorld"]);
    await p.shows("#palette", "1 head2 tail3 wire");
    await p.press("o", "Tab");
    await p.type("what?");
    await p.page.click('#openDialog [value="float"]');
    await p.shows("#notice:not([hidden])", /not a pattern/);
    await p.drop("3o!");
    await p.has("#notice[hidden]");
    await p.press("Escape", "o", "Tab");
    await p.type("2o!");
    await p.page.click('#openDialog [value="float"]');
    await p.shows("#extent", "2 × 1");
    await p.press("o");
    assert.equal(await p.page.$eval("textarea#text", (box) => box.value), "");
    await p.press("Escape");

    await p.page.click("#turn");
    await p.shows("#extent", "1 × 2");
    await p.page.mouse.move(...(await p.point(8, 8)));
    await p.press("Enter"); // places it, and does not turn it again
    await p.shows("#population", "7");

    await p.press("s");
    await p.drag([7, 6], [9, 9]);
    await p.shows("#extent", "3 × 4");
    await p.page.click("#palette :nth-child(3)");
    await p.page.$eval("#name", (name) => getSelection()?.selectAllChildren(name));
    await p.press("Control+c");
    await p.shows("#notice:not([hidden])", /Copied the selection/);
    await p.press("Control+v");
    await p.shows("#extent", "1 × 2");
  });

  test("a Mac's wheel zooms by its small notches", async (t) => {
    const p = await play(t, ["block"]);
    await p.page.$eval("#screen", (board) => board.dispatchEvent(new WheelEvent("wheel", { deltaY: 4.000244140625, cancelable: true })));
    await p.shows("#scale", "8:1");
  });

  test("the narrowest phone has room for all, shows a stamp, and follows through a pinch", async (t) => {
    const p = await play(t, ["glider"], { ...phone, width: 320, height: 560, hasTouch: browser !== "firefox" });
    const { touchscreen } = p.page;
    await p.page.tap("#follow");
    await p.has("#follow[aria-pressed=true]");
    const fingers = [await touchscreen.touchStart(...(await p.point(-2, 4))), await touchscreen.touchStart(...(await p.point(2, 4)))];
    await fingers[1].move(...(await p.point(6, 4)));
    await p.shows("#scale", "32:1");
    for (const finger of fingers) await finger.end();
    await p.has("#follow[aria-pressed=true]");

    await touchscreen.tap(160, 400); // where the panel will be
    await p.page.tap("#panel");
    await p.page.tap("#library [name=block]");
    await p.shows("#extent", "2 × 2");
    await eventually(async () => assert.ok((await p.colourAt(await p.point(-1, -1)))[0] > 150, "it floats in the middle of what is left"));
    const cutOff = await p.page.$$eval("#controls button", (all) => all.filter((b) => b.getBoundingClientRect().right > innerWidth).map((b) => b.id));
    assert.deepEqual([cutOff, await p.page.evaluate(() => document.documentElement.scrollWidth)], [[], 320]);
  });
});

/**
 * Returns the lines of a macrocell file that double a full square, which is its first, up to a side of 2^level.
 * @param {number} level
 */
function fullSquares(level) {
  return Array.from({ length: level - 3 }, (_, i) => `${i + 4}${` ${i + 1}`.repeat(4)}\n`).join("");
}
