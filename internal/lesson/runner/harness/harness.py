"""The harness for Python. Its arguments are the learner's file, the folder that it is in, and the order of order.go."""
from __future__ import annotations

import __future__
import ast
import builtins
import importlib
import inspect
import json
import linecache
import os
import re
import sys
import textwrap
import traceback
import types
from typing import Any, Callable, NoReturn

STATUS_NO_FUNCTION = 3
MAX_PRINTING_CELLS = 1000
RECURSION_LIMIT = 12_000  # a call for each cell of the largest board
FUNCTION_NAME = re.compile(r"game_?of_?life$", re.IGNORECASE)
# An online judge imports these, and all that is in them.
JUDGE_MODULES = "typing string re collections heapq bisect copy math random itertools functools operator sys".split()
PATH, HOME, ORDER = sys.argv[1:]


def fail(*errors: BaseException) -> NoReturn:
    """Prints some exceptions without the harness's part of their stacks, and ends the program."""
    for error in errors:
        frames = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename not in (__file__, ast.__file__)]
        lines = traceback.format_list(frames) + traceback.format_exception_only(type(error), error)
        if frames:
            lines.insert(0, "Traceback (most recent call last):\n")
        os.write(2, "".join(lines).encode(errors="replace"))
    os._exit(1)


def judge_names() -> dict[str, Any]:
    """Returns the names that a solution may use without importing them."""
    modules = {name: importlib.import_module(name) for name in JUDGE_MODULES}
    names: dict[str, Any] = {"xrange": range}  # many published solutions are Python 2 in this alone
    for module in modules.values():
        public = getattr(module, "__all__", [name for name in vars(module) if not name.startswith("_")])
        names.update((name, getattr(module, name)) for name in public if not hasattr(builtins, name))
    return {**names, **modules}


def called_by(node: ast.AST) -> set[str]:
    """Returns the names of the functions and methods that some code calls."""
    callees = (call.func for call in ast.walk(node) if isinstance(call, ast.Call))
    return {getattr(callee, "id", "") or getattr(callee, "attr", "") for callee in callees}


def without_trials(tree: ast.Module) -> list[ast.stmt]:
    """Returns the statements of a file, less those that try the function out, directly or through another."""
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    callers: set[str] = set()
    found = {function.name for function in functions if FUNCTION_NAME.match(function.name)}
    while found:
        callers |= found
        found = {function.name for function in functions if called_by(function) & callers} - callers
    return [node for node in tree.body if isinstance(node, (ast.FunctionDef, ast.ClassDef)) or not called_by(node) & callers]


def load(module: types.ModuleType) -> list[BaseException]:
    """Runs the file's statements one by one, and returns the errors of those that fail, as one that reads input does."""
    with open("source", encoding="utf-8") as file:
        text = textwrap.dedent(file.read())
    linecache.cache[PATH] = (len(text), None, text.splitlines(True), PATH)
    try:
        trees = [ast.Module([statement], []) for statement in without_trials(ast.parse(text, PATH))]
        codes = [compile(tree, PATH, "exec", __future__.annotations.compiler_flag) for tree in trees]
    except (SyntaxError, ValueError) as error:
        fail(error.with_traceback(None))
    errors = []
    for code in codes:
        try:
            exec(code, vars(module))
        except BaseException as error:
            errors.append(error)
    return errors


def takes_self(value: Any) -> bool:
    return inspect.isfunction(value) and value.__code__.co_varnames[:1] == ("self",)


def find(module: types.ModuleType) -> tuple[str, Callable[[], Callable[..., Any]]] | None:
    """Returns the function's name, and what gives the function afresh for each board."""
    names = vars(module)
    classes = [value for value in names.values() if inspect.isclass(value) and value.__module__ == module.__name__]
    classes.sort(key=lambda owner: owner.__name__ != "Solution")
    classes.append(type("Solution", (), {name: value for name, value in names.items() if takes_self(value)}))
    alone = [name for name, value in names.items() if callable(value) and not inspect.isclass(value) and not takes_self(value)]
    for owner in classes:
        for name in filter(FUNCTION_NAME.match, dir(owner)):
            if owner.__name__ == "Solution" or not any(map(FUNCTION_NAME.match, alone)):
                return f"{owner.__name__}.{name}", lambda: getattr(owner(), name)
    for name in filter(FUNCTION_NAME.match, alone):
        return name, lambda: names[name]
    return None


def call(function: Callable[..., Any], board: list[list[int]]) -> None:
    """Gives the function the board, and its rows and columns if it asks for them."""
    needed = [parameter for parameter in inspect.signature(function).parameters.values() if parameter.default is parameter.empty]
    given = [board, len(board), len(board[0])]
    function(*([given[int(digit)] for digit in ORDER] if len(needed) == 3 else [board]))


def plain(value: Any) -> Any:
    """Returns what JSON can hold of a value: the numbers of NumPy's, and the text of any other."""
    return value.tolist() if hasattr(value, "tolist") else repr(value)


def main() -> None:
    with open("boards") as file:
        numbers = iter([int(word) for word in file.read().split()])
    answers = open("answers", "w", buffering=1, encoding="utf-8")
    module = sys.modules["life_source"] = types.ModuleType("life_source")
    vars(module).update(judge_names(), __file__=os.path.join(HOME, os.path.basename(PATH)))
    sys.argv[:] = [PATH]
    sys.path.append(HOME)
    sys.setrecursionlimit(RECURSION_LIMIT)

    load_errors = load(module)
    found = find(module)
    if not found:
        if load_errors and any(map(FUNCTION_NAME.match, re.findall(r"def (\w+)", "".join(linecache.getlines(PATH))))):
            fail(*load_errors)
        os._exit(STATUS_NO_FUNCTION)
    name, function = found
    answers.write(name + "\n")

    for rows in numbers:
        columns = next(numbers)
        board = [[next(numbers) for _ in range(columns)] for _ in range(rows)]
        if rows * columns > MAX_PRINTING_CELLS:
            builtins.print = lambda *values, **options: None
        try:
            call(function(), board)
            lists = [row if isinstance(row, (list, tuple)) or hasattr(row, "tolist") else [row] for row in board]
            answers.write(json.dumps(lists, default=plain) + "\n")
        except NameError as error:  # the statement that was to define the name may have failed
            fail(*load_errors[:1], error)
        except BaseException as error:
            fail(error)
    os._exit(0)  # the learner's threads are not waited for


main()
