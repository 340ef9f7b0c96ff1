// The editor in a real browser: on a real `life play --web`, or as the page that needs no server.
// Every wait is for a condition, never for a time.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, describe } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

/** @import {TestContext} from "node:test" */
/** @import {Browser, KeyInput, LaunchOptions, Page, Viewport} from "puppeteer-core" */

const patienceMs = Number(process.env.PATIENCE_MS ?? 60_000); // it is no speed target, and only keeps a test from hanging
export const life = process.env.LIFE ?? assert.fail("set LIFE to the path of the binary");
export const pageFile = process.env.PAGE ?? assert.fail("set PAGE to the path of the file that scripts/page has built");

/**
 * No name resolves in either browser, so they reach nothing but the test's own server.
 * @type {Record<string, {programs: string[], options: (downloads: string) => LaunchOptions}>}
 */
const browsers = {
  chromium: {
    programs: ["chromium", "chromium-browser", "google-chrome"],
    options: () => ({
      browser: "chrome",
      args: [
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ...["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-gpu"],
        ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
      ],
    }),
  },
  firefox: {
    programs: ["firefox-esr", "firefox"],
    options: (downloads) => ({
      browser: "firefox",
      extraPrefsFirefox: {
        "network.dns.disabled": true,
        "network.captive-portal-service.enabled": false,
        "network.connectivity-service.enabled": false,
        "dom.ipc.keepProcessesAlive.file": 1, // or the process for files ends with each test, just as the next one asks for it
        "browser.download.folderList": 2,
        "browser.download.dir": downloads,
        "browser.download.alwaysOpenPanel": false,
      },
    }),
  },
};

/** @param {string[]} programs */
function installed(programs) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return programs.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
}

/**
 * Waits until a check stops throwing.
 * @template T
 * @param {() => T | Promise<T>} check
 * @returns {Promise<T>}
 */
export async function eventually(check) {
  for (const deadline = Date.now() + patienceMs; ; await setTimeout(25)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** @param {TestContext} t */
export function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "life-"));
  t.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * Starts a server, which ends with the test.
 * @param {TestContext} t
 * @param {string[]} flags
 */
async function serve(t, flags) {
  const state = mkdtempSync(join(tmpdir(), "life-state-")); // for its recovery files
  const server = spawn(life, ["play", "--web", ...flags], { stdio: ["ignore", "pipe", "ignore"], env: { ...process.env, XDG_STATE_HOME: state } });
  t.after(() => server.kill("SIGKILL"));
  const failed = once(server, "exit").then(() => {
    rmSync(state, { recursive: true });
    return [""];
  });
  const [address] = await Promise.race([once(createInterface(server.stdout), "line"), failed]);
  assert.ok(address, `life play --web ${flags.join(" ")} did not start`);
  return { server, address: String(address) };
}

/**
 * Returns the address at which the page opens what some flags would.
 * @param {string[]} flags
 */
export function addressFor(flags) {
  const fields = flags.flatMap((word, i) => {
    if (word.startsWith("--")) return word === "--plane" ? "plane" : `${word.slice(2)}=${encodeURIComponent(flags[i + 1])}`;
    return i === 0 ? `pattern=${encodeURIComponent(word)}` : [];
  });
  return `${pathToFileURL(pageFile)}#${fields.join("&")}`;
}

export const desktop = { width: 1280, height: 760 };
export const phone = { width: 390, height: 760, hasTouch: true };

/** @typedef {(t: TestContext, flags: string[], viewport?: Viewport, via?: (address: string) => Promise<string>) => Promise<Player>} Play */

/** @typedef {"server" | "page"} Host */

/**
 * Declares some tests for each browser and each host, or for those that BROWSERS and HOSTS name.
 * @param {(play: Play, browser: string, host: Host) => void} declare
 * @param {Host[]} hosts
 */
export function inEachBrowser(declare, hosts = ["server", "page"]) {
  for (const name of process.env.BROWSERS?.split(",") ?? Object.keys(browsers)) {
    const executablePath = installed(browsers[name].programs);
    describe(name, { skip: !executablePath && !process.env.CI && `${name} is not installed` }, () => {
      /** @type {Browser} */
      let browser;
      let downloads = "";
      before(async () => {
        assert.ok(executablePath, `${name} is not installed`);
        downloads = mkdtempSync(join(tmpdir(), "life-"));
        browser = await puppeteer.launch({
          executablePath,
          timeout: 3 * patienceMs,
          acceptInsecureCerts: true,
          ...browsers[name].options(downloads),
        });
      });
      after(async () => {
        await browser?.close();
        rmSync(downloads, { recursive: true, force: true });
      });

      /** @type {(host: Host) => Play} */
      const playOn =
        (host) =>
        async (t, flags, viewport = desktop, via = async (address) => address) => {
          const { server, address } = host === "server" ? await serve(t, flags) : { server: undefined, address: addressFor(flags) };
          for (const file of readdirSync(downloads)) rmSync(join(downloads, file));
          // A context of its own has nothing that earlier tests have stored. Firefox has its folder from its preferences.
          const context = await browser.createBrowserContext(
            name === "chromium" ? { downloadBehavior: { policy: "allow", downloadPath: downloads } } : {},
          );
          const player = new Player(await context.newPage(), server, address, downloads);
          t.after(async () => {
            await context.close();
            assert.deepEqual(player.errors, []);
          });
          await player.page.setViewport(viewport);
          await player.page.evaluateOnNewDocument(exposeWorker);
          await player.visit(await via(address));
          return player;
        };
      for (const host of hosts.filter((host) => process.env.HOSTS?.includes(host) ?? true)) {
        describe(host, () => declare(playOn(host), name, host));
      }
    });
  }
}

/** Runs in a page, and lets a test reach its worker. */
function exposeWorker() {
  window.Worker = new Proxy(Worker, { construct: (Worker, [script]) => Object.assign(window, { worker: new Worker(script) }).worker });
}

/**
 * Runs in a page, and returns its worker's state as RLE.
 * @returns {Promise<string>}
 */
function askWorker() {
  const [id, worker] = [-Math.floor(1 + 1e9 * Math.random()), /** @type {Worker} */ (Reflect.get(window, "worker"))];
  /** @type {ArrayBuffer[]} */
  const pieces = [];
  worker.postMessage({ kind: "request", id, route: "GET /state", query: "format=rle", body: new Blob() });
  return new Promise((resolve) =>
    worker.addEventListener("message", ({ data }) => {
      if (data.id === id && pieces.push(data.bytes) && data.kind === "end") resolve(new Blob(pieces).text());
    }),
  );
}

/** What a user does and sees. */
export class Player {
  /**
   * @param {Page} page
   * @param {import("node:child_process").ChildProcess | undefined} server
   * @param {string} address
   * @param {string} downloads
   */
  constructor(page, server, address, downloads) {
    this.page = page;
    this.server = server;
    this.address = address;
    this.downloads = downloads;
    /** @type {unknown[]} that the page's scripts have thrown */
    this.errors = [];
    page.on("pageerror", (error) => this.errors.push(error)).setDefaultTimeout(patienceMs);
  }

  /** @param {string} address */
  async visit(address) {
    await this.page.goto(address);
    await this.isReady();
  }

  async reload() {
    await this.page.reload();
    await this.isReady();
  }

  async isReady() {
    await this.shows("#generation", /\d/);
    await this.has("#themes button");
  }

  /** @param {string} selector */
  text(selector) {
    return this.page.$eval(selector, (element) => (element instanceof HTMLInputElement ? element.value : (element.textContent ?? "")));
  }

  /**
   * @param {string} selector
   * @param {string | RegExp} wanted
   */
  shows(selector, wanted) {
    return eventually(async () => {
      const text = await this.text(selector);
      if (typeof wanted === "string") assert.equal(text, wanted, `${selector} shows ${text}, not ${wanted}`);
      else assert.match(text, wanted);
    });
  }

  /** @param {string} selector */
  has(selector) {
    return eventually(async () => assert.ok(await this.page.evaluate((s) => document.querySelector(s) !== null, selector), `no ${selector}`));
  }

  /** @param {...string} keys such as "n", "Enter" or "Control+c" */
  async press(...keys) {
    for (const chord of keys) {
      const parts = /** @type {KeyInput[]} */ (chord.split(/\+(?=.)/));
      for (const key of parts) await this.page.keyboard.down(key);
      for (const key of parts.reverse()) await this.page.keyboard.up(key);
    }
  }

  /** @param {string} text */
  type(text) {
    return this.page.keyboard.type(text);
  }

  /**
   * Returns the point of the window that lies some cells from the middle of the board, at the closest fit.
   * @param {number} x
   * @param {number} y
   * @returns {Promise<[number, number]>}
   */
  async point(x, y) {
    const [left, top] = await this.page.$eval("#screen", (board) => {
      const { x, y } = board.getBoundingClientRect();
      return [x + (board.clientWidth >> 1), y + (board.clientHeight >> 1)];
    });
    return [Math.round(left + 16 * x + 3), Math.round(top + 16 * y + 3)];
  }

  /**
   * @param {number} x
   * @param {number} y
   */
  async click(x, y) {
    await this.page.mouse.click(...(await this.point(x, y)));
  }

  /**
   * @param {[number, number]} from
   * @param {[number, number]} to
   */
  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...(await this.point(...from)));
    await mouse.down();
    await mouse.move(...(await this.point(...to)), { steps: 2 });
    await mouse.up();
  }

  /**
   * Waits until the player's own RLE matches.
   * @param {RegExp} wanted
   */
  holds(wanted) {
    const askServer = async () => (await fetch(`${this.address.replace("/?", "/state?")}&format=rle`)).text();
    return eventually(async () => assert.match(await (this.server ? askServer() : this.page.evaluate(askWorker)), wanted));
  }

  /**
   * Drops some text on the page, or a file that has it.
   * @param {string} text
   * @param {string} name
   */
  drop(text, name = "") {
    return this.page.evaluate(
      (text, name) => {
        const dataTransfer = new DataTransfer();
        if (name) dataTransfer.items.add(new File([text], name));
        else dataTransfer.setData("text/plain", text);
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
      },
      text,
      name,
    );
  }

  /**
   * Waits for a download, and returns its path and its bytes.
   * @param {string} name
   */
  downloaded(name) {
    return eventually(() => {
      const path = join(this.downloads, name);
      const bytes = readFileSync(path);
      assert.ok(bytes.length > 0 && !readdirSync(this.downloads).some((file) => /\.(part|crdownload)$/.test(file)));
      return { path, bytes };
    });
  }

  /**
   * Returns the colour of the board at a point of the window, as red, green and blue.
   * @param {[number, number]} point
   */
  colourAt([x, y]) {
    return this.page.$eval(
      "canvas#screen",
      (board, x, y) => [...(board.getContext("2d")?.getImageData(x, y - board.getBoundingClientRect().top, 1, 1).data ?? [])].slice(0, 3),
      x,
      y,
    );
  }
}
