"use strict";

// CellScreen shows the frames that the server draws, and a stamp that hovers over them.
class CellScreen {
  #context;
  #samples = document.createElement("canvas");
  #image;
  #frame;
  ghost = null; // { x, y, cells }

  constructor(canvas) {
    this.canvas = canvas;
    this.#context = canvas.getContext("2d");
  }

  // show takes a message of 256 RGBA colours, a JSON header behind its length, and one shade for each sample.
  // It returns the header.
  show(message) {
    const length = new DataView(message).getUint32(1024, true);
    const frame = JSON.parse(new TextDecoder().decode(new Uint8Array(message, 1028, length)));
    const palette = new Uint32Array(message, 0, 256), shades = new Uint8Array(message, 1028 + length);
    if (this.#image?.width !== frame.columns || this.#image.height !== frame.rows) {
      this.#image = new ImageData(frame.columns, frame.rows);
      this.#samples.width = frame.columns;
      this.#samples.height = frame.rows;
    }
    const colours = new Uint32Array(this.#image.data.buffer);
    for (let i = 0; i < colours.length; i++) colours[i] = palette[shades[i]];
    this.#samples.getContext("2d").putImageData(this.#image, 0, 0);
    frame.ground = `rgb(${new Uint8Array(message, 0, 3).join(" ")})`;
    this.#frame = frame;
    this.paint();
    return frame;
  }

  paint() {
    if (!this.#frame) return;
    const { canvas } = this, c = this.#context;
    const { columns, rows, corner: [left, top], pixels, board, ground } = this.#frame;
    const width = canvas.clientWidth, height = canvas.clientHeight, ratio = Math.max(Math.round(devicePixelRatio), 1);
    if (canvas.width !== width * ratio || canvas.height !== height * ratio) {
      canvas.width = width * ratio;
      canvas.height = height * ratio;
    }
    c.setTransform(ratio, 0, 0, ratio, 0, 0);
    c.imageSmoothingEnabled = false;
    c.drawImage(this.#samples, left, top, columns * pixels, rows * pixels);

    if (pixels >= 8) { // a gap between the cells, with a faint line in it
      for (const style of [ground, "#7f9fbf18"]) {
        c.fillStyle = style;
        for (let x = left - 1; x < width; x += pixels) c.fillRect(x, 0, 1, height);
        for (let y = top - 1; y < height; y += pixels) c.fillRect(0, y, width, 1);
      }
    }
    if (board[0] > 0 || board[1] > 0 || board[0] + board[2] < width || board[1] + board[3] < height) {
      c.beginPath();
      c.rect(0, 0, width, height);
      c.rect(...board);
      c.fillStyle = "#141d2c";
      c.fill("evenodd");
    }
    if (this.ghost) {
      const snap = (at, start) => start + Math.floor((at - start) / pixels) * pixels;
      const x = snap(this.ghost.x, left), y = snap(this.ghost.y, top), side = pixels >= 8 ? pixels - 1 : pixels;
      c.fillStyle = "#ffb347b0";
      for (const [dx, dy] of this.ghost.cells) c.fillRect(x + dx * pixels, y + dy * pixels, side, side);
    }
  }
}
