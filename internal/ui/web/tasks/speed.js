// Times the page that needs no server beside the binary, on one thread of AVX2. It prints the manual's table.

import { execFileSync } from "node:child_process";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { addressFor, inEachBrowser, life, pageFile } from "./player.js";

/** @import {Player} from "./player.js" */

const rounds = 3;
const patterns = process.env.GOLLY_PATTERNS ?? "/usr/share/golly/Patterns";
const twinPrimes = readFileSync(join(patterns, "Life/Miscellaneous/twinprimes.rle"), "utf8").replace(/^#.*\n/gm, "");

const works = {
  "B34/S34 on a 1024² torus, 100,000 generations": ["--random", "0.5", "--torus", "1024x1024", "--rule", "B34/S34", "--to", "100000"],
  "twinprimes to 2^19": [twinPrimes, "--to", "524288"],
};

/** @param {() => unknown} work */
async function secondsFor(work) {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

/**
 * Returns the seconds that the binary takes, and that the page does until it shows the same population and generation.
 * @param {Player} p
 * @param {string[]} flags
 */
async function race(p, flags) {
  const env = { ...process.env, LIFE_KERNEL: "avx2" };
  let summary = { generation: "", population: "" };
  const binary = await secondsFor(() => {
    summary = JSON.parse(execFileSync(life, ["run", ...flags, "--threads", "1", "--json"], { encoding: "utf8", env, stdio: "pipe" }));
  });
  await p.page.goto("about:blank");
  const page = await secondsFor(async () => {
    await p.page.goto(addressFor(flags));
    await p.shows("#generation", BigInt(summary.generation).toLocaleString("en"));
    await p.shows("#population", BigInt(summary.population).toLocaleString("en"));
  });
  return { binary, page };
}

/**
 * @param {Player} p
 * @param {string[]} flags
 */
async function bestRace(p, flags) {
  const best = { binary: Infinity, page: Infinity };
  for (let round = 0; round < rounds; round++) {
    const { binary, page } = await race(p, flags);
    Object.assign(best, { binary: Math.min(best.binary, binary), page: Math.min(best.page, page) });
  }
  return best;
}

inEachBrowser(
  (play, browser) => {
    test(`a page of ${(statSync(pageFile).size / 1e6).toFixed(2)} MB`, async (t) => {
      const p = await play(t, ["glider"]);
      const startUp = (await bestRace(p, ["glider", "--to", "0"])).page;
      console.log(`| ${browser} | The first frame | | ${startUp.toFixed(2)} | |`);
      for (const [name, flags] of Object.entries(works)) {
        const { binary, page } = await bestRace(p, flags);
        const figures = [binary, page - startUp, binary / (page - startUp)];
        console.log(`| ${browser} | ${name} | ${figures.map((figure) => figure.toFixed(2)).join(" | ")} |`);
      }
    });
  },
  ["page"],
);
