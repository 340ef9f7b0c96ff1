// Draws the frames, and over them the grid, the selection and whatever hangs from the pointer.
// A saved picture has the same lines and the same edge: see host/picture.go.

import { contextOf, find } from "./dom.js";
import { sampleAt } from "./frame.js";

/** @import {Frame, Point, Rectangle, Samples} from "./frame.js" */

const marker = "#ff9f1c";

/** A picture of samples, which keeps its memory from frame to frame. */
class Layer {
  canvas = document.createElement("canvas");
  #image = new ImageData(1, 1);

  /**
   * @param {Samples} samples
   * @param {Uint8Array} shades
   * @param {Uint32Array} palette
   */
  fill({ columns, rows }, shades, palette) {
    const [width, height] = [Math.max(columns, 1), Math.max(rows, 1)];
    if (this.#image.width !== width || this.#image.height !== height) {
      this.#image = new ImageData(width, height);
      Object.assign(this.canvas, { width, height });
    }
    const colours = new Uint32Array(this.#image.data.buffer);
    for (let i = 0; i < shades.length; i++) colours[i] = palette[shades[i]];
    contextOf(this.canvas).putImageData(this.#image, 0, 0);
  }
}

export class Screen {
  canvas = find("screen", HTMLCanvasElement);
  /** @type {Frame | null} */
  frame = null;
  /** @type {Point | null} */
  pointer = null;
  /** Whether the pointer is the keyboard's, which has no arrow to show it. */
  marksPointer = false;
  showsLines = true;

  #context = contextOf(this.canvas);
  #cells = new Layer();
  /** @type {Layer[]} */
  #ghosts = [];

  get size() {
    return { x: this.canvas.clientWidth, y: this.canvas.clientHeight };
  }

  get hasSelection() {
    return Boolean(this.frame?.selection.length);
  }

  /** Whether a pattern hangs from the pointer. */
  get hasGhost() {
    return Boolean(this.frame?.ghosts.length);
  }

  get middle() {
    return { x: this.size.x >> 1, y: this.size.y >> 1 };
  }

  /** @param {Frame} frame */
  show(frame) {
    this.frame = frame;
    this.#cells.fill(frame, frame.shades, frame.palette);
    if (!frame.keepsGhosts) this.#ghosts = ghostLayers(frame);
    this.paint();
  }

  /** Forgets a pointer that a smaller board no longer has under it, such as the last touch before a panel opened. */
  keepPointerInside() {
    const { pointer, size } = this;
    if (pointer && (pointer.x >= size.x || pointer.y >= size.y)) this.pointer = null;
  }

  paint() {
    const { canvas, frame, size } = this;
    if (!frame) return;
    const ratio = Math.max(Math.round(devicePixelRatio), 1);
    if (canvas.width !== size.x * ratio || canvas.height !== size.y * ratio) {
      Object.assign(canvas, { width: size.x * ratio, height: size.y * ratio });
    }
    const c = this.#context;
    c.setTransform(ratio, 0, 0, ratio, 0, 0);
    c.imageSmoothingEnabled = false;
    c.fillStyle = frame.colours[0];
    c.fillRect(0, 0, size.x, size.y);
    c.drawImage(this.#cells.canvas, ...frame.corner, frame.columns * frame.pixels, frame.rows * frame.pixels);

    const sample = sampleAt(frame, this.pointer ?? this.middle);
    const pointed = { x: frame.corner[0] + sample.x * frame.pixels, y: frame.corner[1] + sample.y * frame.pixels };
    this.#paintGhosts(frame, pointed);
    if (this.showsLines && frame.hasRoomForLines) this.#paintLines(frame);
    this.#paintOutside(frame);
    for (const piece of frame.selection) this.#outline(piece, frame.floats ? `${marker}24` : "#7fa6e01f");
    if (this.marksPointer) this.#outline([pointed.x - 1, pointed.y - 1, frame.pixels + 2, frame.pixels + 2], "transparent");
  }

  /**
   * @param {Frame} frame
   * @param {Point} at
   */
  #paintGhosts({ pixels, ghosts }, at) {
    for (const [i, { corner, columns, rows }] of ghosts.entries()) {
      const [x, y] = [at.x + corner[0], at.y + corner[1]];
      this.#context.drawImage(this.#ghosts[i].canvas, x, y, columns * pixels, rows * pixels);
      this.#outline([x - 2, y - 2, columns * pixels + 4, rows * pixels + 4], "transparent");
    }
  }

  /**
   * A faint line lies between the cells, and every tenth is stronger.
   * @param {Frame} frame
   */
  #paintLines({ corner, origin, pixels, inks: [line, tenthLine] }) {
    const [c, size] = [this.#context, this.size];
    for (const axis of [0, 1]) {
      let cell = Number(BigInt(origin[axis]) % 10n);
      for (let at = corner[axis] - 1; at < (axis ? size.y : size.x); at += pixels, cell++) {
        c.fillStyle = cell % 10 ? line : tenthLine;
        if (axis) c.fillRect(0, at, size.x, 1);
        else c.fillRect(at, 0, 1, size.y);
      }
    }
  }

  /** @param {Frame} frame */
  #paintOutside({ board, inks: [, , outside] }) {
    const [c, size] = [this.#context, this.size];
    if (board[0] <= 0 && board[1] <= 0 && board[0] + board[2] >= size.x && board[1] + board[3] >= size.y) return;
    c.beginPath();
    c.rect(0, 0, size.x, size.y);
    c.rect(...board);
    c.fillStyle = outside;
    c.fill("evenodd");
  }

  /**
   * @param {Rectangle} rectangle
   * @param {string} tint
   */
  #outline([x, y, width, height], tint) {
    const c = Object.assign(this.#context, { fillStyle: tint, strokeStyle: marker, lineWidth: 1 });
    c.fillRect(x, y, width, height);
    c.strokeRect(x - 0.5, y - 0.5, width, height);
  }
}

/** @param {Frame} frame */
function ghostLayers(frame) {
  let start = 0;
  return frame.ghosts.map((ghost) => {
    const [layer, end] = [new Layer(), start + ghost.columns * ghost.rows];
    layer.fill(ghost, frame.ghostShades.subarray(start, end), ghostPalette(frame));
    start = end;
    return layer;
  });
}

/**
 * A ghost is see-through. It has the marker's colour, unless it takes colours to tell its states apart.
 * @param {Frame} frame
 */
function ghostPalette({ palette, colours }) {
  const opacity = 0xc0;
  const markerBytes = [1, 3, 5].map((at) => Number.parseInt(marker.slice(at, at + 2), 16));
  const bytes = new Uint8Array(palette.slice().buffer);
  for (let shade = 0; shade < 256; shade++) {
    if (colours.length === 2) bytes.set(markerBytes, 4 * shade);
    bytes[4 * shade + 3] = shade ? opacity : 0;
  }
  return new Uint32Array(bytes.buffer);
}
