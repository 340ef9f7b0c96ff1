// Whole tasks, as a user does them, on the server and on the page alike.

import assert from "node:assert/strict";
import { test } from "node:test";
import { eventually, inEachBrowser, phone } from "./player.js";

inEachBrowser((play, browser) => {
  test("build a pattern by drawing, selecting, turning, copying and pasting", async (t) => {
    const p = await play(t, ["--plane"]);
    await p.page.click("#draw");
    await p.drag([0, 0], [2, 0]);
    await p.click(0, 1);
    await p.holds(/Pos=0,0\n.*\n3o\$o!/);
    await p.shows("#coordinates", "x 0 · y 1");

    await p.press("s");
    await p.drag([0, 0], [2, 2]);
    await p.shows("#extent", "3 × 3");
    await p.press("t");
    await p.holds(/Pos=1,0\n.*\n2o\$bo\$bo!/);
    await p.page.click("#flipY");
    await p.holds(/Pos=1,0\n.*\nbo\$bo\$2o!/);
    await p.drag([1, 1], [-4, 3]);
    await p.holds(/Pos=-4,2\n.*\nbo\$bo\$2o!/);

    await p.press("Control+x");
    await p.shows("#population", "0");
    await p.press("Control+v");
    await p.has("#edits.floating");
    await p.page.mouse.move(...(await p.point(10, 5)));
    await eventually(async () => assert.ok((await p.colourAt(await p.point(10, 5)))[0] > 150, "it floats under the pointer"));
    await p.shows("#population", "0");
    await p.click(10, 5);
    await p.holds(/Pos=9,4\n.*\nbo\$bo\$2o!/);
    await p.has("#edits[hidden]");

    await p.press("Control+z", "u", "u", "u", "u");
    await p.holds(/Pos=0,0\n.*\n3o\$o!/);
    await p.page.click("#redo");
    await p.holds(/Pos=1,0\n.*\n2o\$bo\$bo!/);

    await p.drag([-10, -10], [9, 9]);
    await p.press("*");
    await p.shows("#population", /^(9\d|1\d\d|20\d)$/); // 148, give or take six deviations
    await p.press("Delete");
    await p.shows("#population", "0");
  });

  test("run, go back and forth, and reset", async (t) => {
    const p = await play(t, ["r-pentomino"]);
    await p.page.click("#step");
    await p.press("n", "n", "N");
    await p.shows("#generation", "2");
    await p.press("g");
    await p.type("1,103\n");
    await p.shows("#population", "116");
    await p.press("g");
    await p.type("2^64\n");
    await p.shows("#generationDigits", "18,446,744,073,709,551,616");
    await p.press("f");
    await p.shows("#scale", /^1:2\^5\d$/);
    assert.deepEqual(await p.page.$$eval(".readout, dd", (all) => all.filter((e) => e.scrollWidth > e.clientWidth).map((e) => e.id)), []);
    await p.press("c", "r");
    await p.shows("#population", "5");
    await p.shows("#scale", "16:1");
    await p.press(" ");
    await p.shows("#generation", /\d\d/);
    await p.press("u");
    await p.shows("#generation", "0");
    await p.shows("#toggle", "Play");
  });

  test("change the rule and the grid, and draw with many states", async (t) => {
    const p = await play(t, ["gosper-gun"]);
    await p.press("R");
    await p.type("Seeds");
    await p.press("Escape", "n");
    await p.shows("#population", "39");
    await p.shows("#rule", "B3/S23");
    await p.press("N", "R");
    await p.type("B9\n");
    await p.shows("#notice:not([hidden])", /B9/);
    await p.shows("#rule", "B3/S23");

    await p.page.click("#chooseGrid");
    await p.has("#notice[hidden]");
    await p.page.select("#edges", "T");
    await p.press("Tab");
    await p.type("60");
    await p.press("Tab");
    await p.type("40\n");
    await p.holds(/Pos=-18,-4\n(#.*\n)*x = 36, y = 9, rule = B3\/S23:T60,40/);

    await p.press("c", "R");
    await p.type("WireWorld\n");
    await p.has("#palette :nth-child(3)");
    await p.press("3");
    await p.drag([0, 0], [4, 0]);
    await p.page.click("#palette :nth-child(1)");
    await p.click(0, 0);
    await p.holds(/WireWorld:T60,40\nA4C!/);
    const swatch = await p.page.$eval("#palette :nth-child(3)", (button) => getComputedStyle(button).backgroundColor);
    await eventually(async () => assert.equal(`rgb(${(await p.colourAt(await p.point(3, 0))).join(", ")})`, swatch));
  });

  test("open, stamp and identify; stray text and a cut file change nothing", async (t) => {
    const markup = "<img src=x onerror=document.title=1>";
    const p = await play(t, ["glider"]);
    await p.drop("10");
    await p.shows("#notice:not([hidden])", /not a pattern/);
    await p.drop("x = 3, y = 2\n3o$o", "cut.rle");
    await p.shows("#notice:not([hidden])", /cut short/);
    await p.shows("#name", "glider");

    await p.press("/");
    await p.type("pulsar\n");
    await p.has("#edits.floating");
    await p.click(14, 0);
    await p.shows("#population", "53");
    await p.press("s");
    await p.has("#edits[hidden]");
    await p.drag([5, -9], [23, 9]);
    await p.press("i");
    await p.shows("#identityDialog[open] #identity", /oscillator, period 3/);
    await p.shows("#identity", /^looked atthe selection of 19 × 19 cells/);
    await p.press("Escape");
    await p.drop(`#N ${markup}\nx = 3, y = 3\nbo$obo$bo!`, "tub.rle");
    await p.shows("#name", markup);
    assert.equal(await p.page.evaluate(() => document.images.length), 0);
    await p.drop("2o$2o!", "block.rle");
    await p.holds(/2o\$2o!/);
    await p.press("o", "Tab");
    await p.type("3o!");
    await p.page.click('#openDialog [value="state"]');
    await p.shows("#population", "3");
    await p.press("u", "u", "u");
    await p.shows("#population", "53");
  });

  test("download a pattern and pictures of the view", async (t) => {
    const p = await play(t, ["glider", "--rule", "HighLife"]);
    await p.press("n", "w");
    await p.shows("#downloadDialog[open] label:has([value=cells])", /Drops the rule and the grid, the generation/);
    await p.press("Enter");
    const { path } = await p.downloaded("glider-1.rle");
    await p.press("p");
    await p.page.click('#pictureDialog [value="png"]');
    const { bytes: png } = await p.downloaded("glider-1.png");
    const size = await p.page.$eval("#screen", (board) => [board.clientWidth, board.clientHeight]);
    assert.deepEqual([png.readUInt32BE(16), png.readUInt32BE(20)], size);
    await p.page.click("#picture");
    await p.press("Control+a");
    await p.type("4");
    await p.page.click('#pictureDialog [value="gif"]');
    const { bytes: gif } = await p.downloaded("glider-1.gif");
    assert.equal(gif.toString("latin1").split("\x21\xf9\x04\x00").length - 1, 4, "frames");

    await p.press("c", "o");
    await (await p.page.$("input#file"))?.uploadFile(path);
    await p.shows("#generation", "1");
    await p.shows("#population", "5");
  });

  test("the keyboard alone draws and selects, and every button has a key", async (t) => {
    const p = await play(t, ["--plane"]);
    await p.press("d", "Enter", "Shift+ArrowRight", "Enter", "Shift+ArrowDown", "Enter");
    await p.holds(/Pos=0,0\n.*\n2o\$bo!/);
    await p.press("s", "Enter", "Shift+ArrowUp", "Enter", "Delete");
    await p.shows("#population", "1");
    const titles = await p.page.$$eval("button[id]", (buttons) => buttons.map(({ id, title }) => `${id}: ${title}`));
    assert.deepEqual(
      titles.filter((title) => !title.endsWith(")")),
      [],
    );
    await p.press("?");
    await p.shows("#keysDialog[open]", /Turn clockwise/);
  });

  test("a reload keeps the theme and the view; a wheel zooms and a trackpad pans", async (t) => {
    const p = await play(t, ["block"]);
    await p.page.click('#themes [name="paper"]');
    await p.page.mouse.move(...(await p.point(0, 0)));
    await p.page.mouse.wheel({ deltaY: 120 });
    await p.shows("#scale", "8:1");
    await p.reload();
    await p.shows("#scale", "8:1");
    await p.has(".light");

    await p.page.mouse.move(...(await p.point(0.1, 0)));
    await p.shows("#coordinates", "x 1 · y 1");
    await p.page.$eval("#screen", (board) => {
      for (let i = 0; i < 20; i++) board.dispatchEvent(new WheelEvent("wheel", { deltaY: 8, cancelable: true }));
    });
    await p.shows("#coordinates", "x 1 · y 21");
    await p.shows("#scale", "8:1");
  });

  test("on a phone the board comes first, a tap draws and a pinch zooms", async (t) => {
    const p = await play(t, ["--plane"], browser === "firefox" ? { ...phone, hasTouch: false } : phone); // whose driver touches without it
    assert.ok((await p.page.$eval("#screen", (board) => board.clientHeight)) > 0.9 * phone.height);
    assert.equal(await p.page.evaluate(() => document.documentElement.scrollWidth), phone.width);
    await p.page.tap("#draw");
    await p.has("#draw[aria-pressed=true]");
    const { touchscreen } = p.page;
    await touchscreen.tap(...(await p.point(0, 0)));
    await p.shows("#brief", "gen 0 · pop 1");

    const fingers = [await touchscreen.touchStart(...(await p.point(-2, 4))), await touchscreen.touchStart(...(await p.point(2, 4)))];
    await fingers[0].move(...(await p.point(-4, 4)));
    await fingers[1].move(...(await p.point(4, 4)));
    await p.shows("#scale", "32:1");
    for (const finger of fingers) await finger.end();
    await p.page.tap("#step");
    await p.shows("#brief", "gen 1 · pop 0");
    await p.page.tap("#undo");
    await p.shows("#brief", "gen 0 · pop 1");
  });
});
