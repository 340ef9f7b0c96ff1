// The population, plotted against the generation.

import { contextOf, find } from "./dom.js";
import { count } from "./spell.js";

/** @import {Frame} from "./frame.js" */

const mostPoints = 800;
const widestGap = 4; // in pixels, that a line may cross
const margin = { top: 18, bottom: 20, side: 6 };

export class Graph {
  #canvas = find("graph", HTMLCanvasElement);
  #history = -1;
  /** @type {{generation: bigint, level: number}[]} */
  #points = [];

  /** @param {Frame} frame */
  add({ history, generation: digits, level, seeking }) {
    const generation = BigInt(digits);
    if (history !== this.#history) this.#points = [];
    this.#history = history;
    if (seeking && generation <= (this.#points.at(-1)?.generation ?? -1n)) return; // it is only on its way back
    this.#points = this.#points.filter((point) => point.generation < generation);
    this.#points.push({ generation, level });
    if (this.#points.length > mostPoints) this.#thin();
    this.#paint();
  }

  /**
   * Returns how far along the axis a generation lies, from 0 to 1.
   * @param {bigint} generation
   */
  #share(generation) {
    const [first, last] = [this.#points[0].generation, this.#points[this.#points.length - 1].generation];
    return first === last ? 0 : Number(((generation - first) << 20n) / (last - first)) / 2 ** 20;
  }

  /** Keeps about one point for each column of pixels. */
  #thin() {
    const columns = this.#points.map(({ generation }) => Math.floor((this.#share(generation) * mostPoints) / 2));
    this.#points = this.#points.filter((_, i) => columns[i] !== columns[i - 1]);
  }

  /**
   * Cuts the points where generations that were never seen would show, so that no line stands for what was not measured.
   * @param {number} width of the axis, in pixels
   */
  #stretches(width) {
    const stretches = [[this.#points[0]]];
    for (const [i, point] of this.#points.slice(1).entries()) {
      const [before, after] = [this.#points[i].generation, point.generation];
      if (after - before > 1n && width * (this.#share(after) - this.#share(before)) > widestGap) stretches.push([]);
      stretches[stretches.length - 1].push(point);
    }
    return stretches;
  }

  #paint() {
    const [canvas, points] = [this.#canvas, this.#points];
    const { clientWidth: width, clientHeight: height } = canvas;
    if (width === 0) return;
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const c = contextOf(canvas);
    c.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(canvas);
    const [left, right, floor] = [margin.side, width - margin.side, height - margin.bottom];
    const most = Math.max(...points.map(({ level }) => level));

    c.strokeStyle = c.fillStyle = style.getPropertyValue("--accent");
    for (const stretch of this.#stretches(right - left)) {
      const places = stretch.map(({ generation, level }) => [
        left + (right - left) * this.#share(generation),
        floor - ((floor - margin.top) * level) / (most || 1),
      ]);
      c.beginPath();
      c.moveTo(places[0][0] - 0.01, places[0][1]); // so that a single point is a dot
      for (const [x, y] of places) c.lineTo(x, y);
      Object.assign(c, { globalAlpha: 1, lineWidth: places.length > 1 ? 1.25 : 3, lineJoin: "round", lineCap: "round" }).stroke();
      c.lineTo(places[places.length - 1][0], floor);
      c.lineTo(places[0][0], floor);
      Object.assign(c, { globalAlpha: 0.14 }).fill();
    }

    Object.assign(c, { globalAlpha: 1, fillStyle: style.getPropertyValue("--dim"), font: "10px system-ui, sans-serif" });
    c.fillRect(left, floor, right - left, 0.5);
    c.fillText(count(BigInt(most), 9), left, 12);
    const [first, last] = [points[0].generation, points[points.length - 1].generation];
    c.fillText(count(first, 9), left, height - 6);
    c.textAlign = "center";
    c.fillText("generation", width / 2, height - 6);
    c.textAlign = "right";
    if (last > first) c.fillText(count(last, 9), right, height - 6);
  }
}
