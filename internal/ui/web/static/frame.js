// What the player sends: see frame.go.

/** @typedef {{x: number, y: number}} Point */
/** @typedef {[x: number, y: number, width: number, height: number]} Rectangle */

/**
 * Samples are a picture with one shade for each cell when zoomed in, and else one for each pixel.
 * @typedef {object} Samples
 * @property {number} columns
 * @property {number} rows
 * @property {[number, number]} corner in pixels
 */

/**
 * @typedef {object} Header
 * @property {number} pixels the side of a sample
 * @property {number} zoom the log2 of the pixels a cell
 * @property {[string, string]} origin the cell of the first sample
 * @property {string} place what the "look" command takes to bring this view back
 * @property {Rectangle} board
 * @property {Rectangle[]} selection in more than one piece where it wraps around a torus
 * @property {boolean} floats the selection has been moved, and is not put down yet
 * @property {Samples[]} ghosts what hangs from the pointer, and its laps of a torus, placed from the pointer's sample
 * @property {boolean} keepsGhosts their shades are those that came before
 * @property {string} theme
 * @property {string[]} colours of the states
 * @property {string[]} stateNames
 * @property {[line: string, tenthLine: string, outside: string]} inks
 * @property {boolean} hasRoomForLines
 * @property {boolean} running
 * @property {boolean} seeking
 * @property {number} progress towards the generation that it seeks, from 0 to 1
 * @property {boolean} follows
 * @property {boolean} canUndo
 * @property {boolean} canRedo
 * @property {number} history changes when the pattern is another one
 * @property {string} generation
 * @property {number} level the population, roughly
 * @property {string} rule
 * @property {string} grid as it ends a rule
 * @property {{text: string, isError: boolean}[] | null} notices
 * @property {Record<string, string>} labels texts, by the ID of the element that shows each
 */

/** @typedef {Header & Samples & {palette: Uint32Array, shades: Uint8Array, ghostShades: Uint8Array}} Frame */

/**
 * Reads 256 RGBA colours, a header behind its length, the shades of the board, and those of any new ghosts.
 * @param {ArrayBuffer} message
 * @returns {Frame}
 */
export function decode(message) {
  const length = new DataView(message).getUint32(1024, true);
  /** @type {Header & Samples} */
  const header = JSON.parse(new TextDecoder().decode(new Uint8Array(message, 1028, length)));
  const samples = header.columns * header.rows;
  return {
    ...header,
    palette: new Uint32Array(message, 0, 256),
    shades: new Uint8Array(message, 1028 + length, samples),
    ghostShades: new Uint8Array(message, 1028 + length + samples),
  };
}

/**
 * Returns the column and the row of the sample at a pixel.
 * @param {Frame} frame
 * @param {Point} pixel
 * @returns {Point}
 */
export function sampleAt({ corner, pixels }, { x, y }) {
  return { x: Math.floor((x - corner[0]) / pixels), y: Math.floor((y - corner[1]) / pixels) };
}

/**
 * @param {Frame} frame
 * @param {Point} pixel
 */
export function cellAt(frame, pixel) {
  const sample = sampleAt(frame, pixel);
  const shift = BigInt(Math.max(-frame.zoom, 0));
  return [BigInt(frame.origin[0]) + (BigInt(sample.x) << shift), BigInt(frame.origin[1]) + (BigInt(sample.y) << shift)];
}
