"use strict";

// Graph draws the population at the latest frames.
class Graph {
  static #length = 400;
  #canvas;
  #levels = [];
  #history;
  #generation;

  constructor(canvas) {
    this.#canvas = canvas;
  }

  add({ history, level, running, labels: { generation } }) {
    if (history !== this.#history) this.#levels = [];
    else if (!running && generation === this.#generation) this.#levels.pop();
    [this.#history, this.#generation] = [history, generation];
    if (this.#levels.push(level) > Graph.#length) this.#levels.shift();
    this.#paint();
  }

  #paint() {
    const canvas = this.#canvas, c = canvas.getContext("2d"), levels = this.#levels;
    const width = canvas.clientWidth, height = canvas.clientHeight;
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    c.scale(devicePixelRatio, devicePixelRatio);

    const least = Math.min(...levels), most = Math.max(...levels);
    const x = i => i * width / Math.max(levels.length - 1, 40);
    const y = level => most === least ? height / 2 : 8 + (height - 16) * (most - level) / (most - least);
    c.beginPath();
    levels.forEach((level, i) => c.lineTo(x(i), y(level)));
    c.strokeStyle = "#3fd8c0";
    c.lineWidth = 1.25;
    c.lineJoin = "round";
    c.stroke();
    c.lineTo(x(levels.length - 1), height);
    c.lineTo(0, height);
    c.fillStyle = "#3fd8c022";
    c.fill();

    const short = level => level < 1e9 ? level.toLocaleString("en") : level.toExponential(2);
    c.fillStyle = "#b4c2d6";
    c.font = "10px system-ui, sans-serif";
    c.fillText(short(most), 5, 12);
    if (least < most) c.fillText(short(least), 5, height - 4);
  }
}
