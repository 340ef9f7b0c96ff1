// The harness for JavaScript. Its arguments are the learner's file, the folder that it is in, and the order of order.go.
"use strict";
const fs = require("fs");
const { createRequire } = require("module");
const paths = require("path");
const vm = require("vm");

const STATUS_NO_FUNCTION = 3;
const FUNCTION_NAME = /^game_?of_?life$/i;
const MAX_PRINTING_CELLS = 1000;
const STATEMENT_MILLISECONDS = 1000;
const [path, home, order] = process.argv.splice(2);
const exit = process.exit.bind(process);

/**
 * Prints some exceptions without the harness's part of their stacks, and ends the program.
 * @param {...any} errors
 * @returns {never}
 */
function fail(...errors) {
  for (const error of errors) {
    const lines = String(error?.stack ?? error).split("\n");
    fs.writeSync(2, lines.filter((line) => !/^\s+at /.test(line) || line.includes(path)).join("\n") + "\n");
  }
  return exit(1);
}

/**
 * Turns the imports and exports of a module into what a script may have. Each line keeps its number.
 * @param {string} text
 * @returns {string}
 */
function asScript(text) {
  return text
    .replace(/^import\s+(?:\*\s+as\s+)?(\w+|\{[^}]*\})\s+from\s+(["'][^"']*["'])/gm,
      (_, names, from) => `const ${names.replace(/\bas\b/g, ":")} = require(${from})`)
    .replace(/^export\s*(\{[^}]*\})/gm, (_, names) => `void ${names.replace(/\bas\b/g, ":")}`)
    .replace(/^export (default )?/gm, "");
}

/**
 * Splits a script where a line that is not indented starts a new statement. Functions come first, as if hoisted.
 * @param {string} text
 * @returns {vm.Script[]}
 */
function statementsOf(text) {
  const lines = text.split("\n");
  /** @type {vm.Script[][]} */
  const [functions, others] = [[], []];
  for (let start = 0, end = 1; end <= lines.length; end++) {
    if (end < lines.length && !/^(?!else\b|catch\b|finally\b)[\w$]/.test(lines[end])) continue;
    try {
      const script = new vm.Script(lines.slice(start, end).join("\n"), { filename: path, lineOffset: start });
      (/^function\b/.test(lines[start]) ? functions : others).push(script);
      start = end;
    } catch {
      // The statement goes on.
    }
  }
  return [...functions, ...others];
}

/**
 * Runs the statements of a script one by one, and returns the errors of those that fail, as one that reads input does.
 * @param {string} text
 * @returns {unknown[]}
 */
function load(text) {
  try {
    new vm.Script(text, { filename: path });
  } catch (error) {
    fail(error);
  }
  const file = paths.join(home, paths.basename(path));
  const exports = {};
  Object.assign(globalThis, { require: createRequire(file), module: { exports }, exports, __filename: file, __dirname: home });
  process.exit = () => {
    throw new Error("process.exit was called");
  };
  const errors = [];
  for (const script of statementsOf(text)) {
    try {
      script.runInThisContext({ timeout: STATEMENT_MILLISECONDS, displayErrors: false });
    } catch (error) {
      errors.push(error);
    }
  }
  return errors;
}

/**
 * Returns the value of an expression in the script's scope, or undefined if it has none.
 * @param {string} expression
 * @returns {any}
 */
function evaluate(expression) {
  try {
    return vm.runInThisContext(expression);
  } catch {
    return undefined;
  }
}

/**
 * Returns the function's name, and what calls it: it stands alone, in a class, in an object or among the exports.
 * @param {string} text
 * @returns {[string, (...given: unknown[]) => unknown] | undefined}
 */
function find(text) {
  const names = new Set(text.match(/[\w$]+/g)?.filter((word) => FUNCTION_NAME.test(word)));
  const declared = [...text.matchAll(/\b(?:class|function|const|let|var)\s+([\w$]+)/g)].map((match) => match[1]);
  for (const name of names) {
    for (const owner of ["Solution", ...declared, "module.exports"]) {
      const value = evaluate(owner);
      if (typeof value?.prototype?.[name] === "function") return [`${owner}.${name}`, (...given) => new value()[name](...given)];
      if (typeof value?.[name] === "function") return [`${owner}.${name}`, value[name].bind(value)];
    }
    const value = evaluate("module.exports.name") === name ? evaluate("module.exports") : evaluate(name);
    if (typeof value === "function" && !/^class\b/.test(value)) return [name, value];
  }
  return undefined;
}

/** @returns {never} */
function main() {
  const numbers = fs.readFileSync("boards", "utf8").trim().split(/\s+/).map(Number).reverse();
  const answers = fs.openSync("answers", "w");
  const text = asScript(fs.readFileSync("source", "utf8")) + "undefined";
  // Node would queue what is printed until the harness has ended, so that a loop that prints would fill the memory.
  for (const stream of /** @type {any[]} */ ([process.stdout, process.stderr])) stream._handle?.setBlocking?.(true);

  const loadErrors = load(text);
  const found = find(text);
  if (!found) {
    if (loadErrors.length > 0 && /\bgameOfLife\s*=/.test(text)) fail(loadErrors[0]);
    return exit(STATUS_NO_FUNCTION);
  }
  const [name, step] = found;
  fs.writeSync(answers, name + "\n");

  while (numbers.length > 0) {
    const [rows, columns] = [Number(numbers.pop()), Number(numbers.pop())];
    const board = Array.from({ length: rows }, () => Array.from({ length: columns }, () => numbers.pop()));
    if (rows * columns > MAX_PRINTING_CELLS) console.log = console.table = () => {};
    try {
      step(...(step.length === 3 ? [...order].map((digit) => [board, rows, columns][Number(digit)]) : [board]));
      const lists = Array.from(board, (row) => (row?.[Symbol.iterator] ? [...row] : [row]));
      fs.writeSync(answers, JSON.stringify(lists) + "\n");
    } catch (error) {
      // The statement that was to define a name may have failed.
      fail(...(error instanceof ReferenceError ? loadErrors.slice(0, 1) : []), error);
    }
  }
  return exit(0);
}

main();
