// The films of `life run`, as a browser plays them.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { inEachBrowser, life, scratch } from "./player.js";

const scale = 3;
const skip = spawnSync("ffmpeg", ["-version"]).error && !process.env.CI && "ffmpeg is not installed";

/**
 * Runs in a page: plays a film to its end, and returns the cells that it then shows, as a .txt has them.
 * @param {string} address
 * @param {number} scale
 */
async function lastCells(address, scale) {
  const video = Object.assign(document.createElement("video"), { muted: true, src: address });
  document.body.append(video);
  await new Promise((resolve, reject) => {
    video.onended = resolve;
    video.onerror = () => reject(new Error(video.error?.message));
    video.play().catch(reject);
  });
  const { videoWidth: width, videoHeight: height } = video;
  const canvas = /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(width, height).getContext("2d"));
  canvas.drawImage(video, 0, 0);
  const pixels = canvas.getImageData(0, 0, width, height).data;
  const middles = (/** @type {number} */ side) => Array.from({ length: Math.floor(side / scale) }, (_, cell) => cell * scale + 1);
  const row = (/** @type {number} */ y) => middles(width).map((x) => Number(pixels[4 * (y * width + x)] < 128));
  return middles(height)
    .map((y) => `${row(y).join(" ")}\n`)
    .join("");
}

inEachBrowser(
  (play) => {
    test("play MP4 and WebM, fast and small, to their last generation", { skip }, async (t) => {
      const page = await (await play(t, ["--plane"])).page.browser().newPage();
      t.after(() => page.close());
      const folder = scratch(t);
      for (const quality of ["fast", "small"]) {
        const flags = `--random 0.37 --torus 101x67 -n 9 --scale ${scale} --quality ${quality} -o a.mp4 -o a.webm -o a.txt`;
        execFileSync(life, ["run", ...flags.split(" ")], { cwd: folder, stdio: "ignore" });
        for (const kind of ["mp4", "webm"]) {
          const address = `data:video/${kind};base64,${readFileSync(join(folder, `a.${kind}`), "base64")}`;
          assert.equal(await page.evaluate(lastCells, address, scale), readFileSync(join(folder, "a.txt"), "utf8"), `${quality} ${kind}`);
        }
      }
    });
  },
  ["server"],
);
