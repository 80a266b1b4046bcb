"""Mutation testing: makes one small change to the source at a time, and lists those that no test notices.

python -m benchmarks.mutations readability_loaders/sync --tests tests/sync [more arguments for pytest]

A source is a folder, a file, or FILE:3,10-20 for some lines. No file is written: each mutant lives in a
fork, which runs only the tests that reach its line, up to the first failure. So a mutant has no effect on a
test's own subprocesses, nor on default arguments and other values that were made on import.
"""

import argparse
import ast
import copy
import gc
import importlib
import os
import pickle
import signal
import sys
import tempfile
import threading
import time
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path
from types import CodeType, FunctionType
from typing import NamedTuple

import pytest
from _pytest.runner import runtestprotocol

_PAIRS = [
    (ast.Lt, ast.LtE), (ast.Gt, ast.GtE), (ast.Eq, ast.NotEq), (ast.Is, ast.IsNot), (ast.In, ast.NotIn),
    (ast.Add, ast.Sub), (ast.Mult, ast.Div), (ast.BitAnd, ast.BitOr),
    ("min", "max"), ("minimum", "maximum"), ("any", "all"),
]  # fmt: skip
_OPPOSITE = {**dict(_PAIRS), **{second: first for first, second in _PAIRS}}
_MASKS = (ast.BitAnd, ast.BitOr)
_PATIENCE = 10
"""A test may take this many seconds and this many times its own time. Longer counts as a failure."""


def variants(node):
    """What may stand in a node's place."""
    match node:
        case ast.Expr(value=ast.Constant()):
            pass
        case ast.Expr() | ast.AugAssign() | ast.Raise() | ast.Break() | ast.Continue():
            yield ast.Pass()
        case ast.Assign(targets=[ast.Subscript()]):
            yield ast.Pass()
        case ast.If() | ast.IfExp():
            yield from (changed(node, test=ast.Constant(truth)) for truth in (False, True))
        case ast.comprehension(ifs=[_, *_]):
            yield changed(node, ifs=[])
        case ast.BoolOp(values=values):
            yield from (_joined(node, [v for v in values if v is not left_out]) for left_out in values)
        case ast.BinOp(op=op) if isinstance(op, _MASKS):
            yield from (node.left, node.right)
        case ast.BinOp(op=op) if type(op) in _OPPOSITE:
            yield changed(node, op=_OPPOSITE[type(op)]())
        case ast.Compare(ops=[op, *rest]) if type(op) in _OPPOSITE:
            yield changed(node, ops=[_OPPOSITE[type(op)](), *rest])
        case ast.UnaryOp(op=ast.Not() | ast.Invert()):
            yield node.operand
        case ast.Name(id=name, ctx=ast.Load()) if name in _OPPOSITE:
            yield changed(node, id=_OPPOSITE[name])
        case ast.Attribute(attr=name, ctx=ast.Load()) if name in _OPPOSITE:
            yield changed(node, attr=_OPPOSITE[name])
        case ast.Constant(value=bool(truth)):
            yield ast.Constant(not truth)
        case ast.Constant(value=int(number) | float(number)):
            yield ast.Constant(number * 2 if number else number + 1)
        case ast.Constant(value=str(query)) if " WHERE " in f" {query}" and " AND " in query:
            yield ast.Constant(query.replace(" AND ", " OR ", 1))


def changed(node, **fields):
    node = copy.copy(node)
    vars(node).update(fields)
    return node


def _joined(node, values):
    return changed(node, values=values) if len(values) > 1 else values[0]


class Mutant(NamedTuple):
    path: Path
    tree: ast.Module
    owner: ast.stmt
    """The outermost function around the change, or the assignment of a module's constant."""
    old: ast.AST
    new: ast.AST
    lines: range

    def __str__(self):
        old, new = (ast.unparse(node).strip().partition("\n")[0][:110] for node in (self.old, self.new))
        return f"{os.path.relpath(self.path)}:{self.lines[-1]}: {old}  ->  {new}"

    def visit(self, node):
        return self.new if node is self.old else ast.NodeTransformer.generic_visit(self, node)

    def apply(self, functions):
        """Changes this process for good."""
        tree = ast.fix_missing_locations(self.visit(self.tree))
        if isinstance(self.owner, ast.Assign):
            module, name = module_of(self.path), self.owner.targets[0].id
            before = getattr(module, name)
            exec(compile(ast.Module([self.owner], []), self.path, "exec"), vars(module))
            for other in list(sys.modules.values()):
                if getattr(other, "__dict__", {}).get(name, self) is before:
                    setattr(other, name, getattr(module, name))
            return
        first_line = min(node.lineno for node in (self.owner, *self.owner.decorator_list))
        for code in _codes(compile(tree, self.path, "exec")):
            if (code.co_name, code.co_firstlineno) == (self.owner.name, first_line):
                functions[code.co_filename, code.co_name, first_line].__code__ = code


def _codes(code):
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from (inner, *_codes(inner))


def module_of(path):
    return importlib.import_module(".".join(path.relative_to(Path.cwd()).with_suffix("").parts))


def _owners(body):
    for node in body:
        match node:
            case ast.ClassDef():
                yield from (pair for pair in _owners(node.body) if not isinstance(pair[0], ast.Assign))
            case ast.FunctionDef() | ast.AsyncFunctionDef():
                yield node, node.body
            case ast.Assign(targets=[ast.Name()], value=ast.Constant(value=int() | float())):
                yield node, [node.value]


def mutants_of(path):
    tree = ast.parse(path.read_text(encoding="utf-8"))
    for owner, parts in _owners(tree.body):
        waiting = [(part, part.lineno, part.lineno) for part in reversed(parts)]
        while waiting:
            node, start, line = waiting.pop()
            line = getattr(node, "lineno", line)
            start = line if isinstance(node, ast.stmt) else min(start, line)
            yield from (
                Mutant(path, tree, owner, node, new, range(start, line + 1)) for new in variants(node)
            )
            hints = getattr(node, "annotation", None), getattr(node, "returns", None)
            children = [child for child in ast.iter_child_nodes(node) if child not in hints]
            waiting += ((child, start, line) for child in reversed(children))


def in_fork(work):
    """What `work` returns, or None if it raises or is killed."""
    sys.stdout.flush()
    with tempfile.TemporaryFile() as answer:
        if not (child := os.fork()):
            try:
                os.setpgid(0, 0)
                pickle.dump(work(), answer)
                answer.flush()
            finally:
                os._exit(0)
        try:
            os.waitpid(child, 0)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(child, signal.SIGKILL)
        answer.seek(0)
        return pickle.loads(answer.read() or pickle.dumps(None))


def passes(test):
    return not any(report.failed for report in runtestprotocol(test, log=False))


class Mutation:
    """A plugin that takes over from pytest once the tests are collected."""

    def __init__(self, mutants, most_tests):
        self.mutants, self.most_tests = mutants, most_tests
        self.files = {str(mutant.path) for mutant in mutants}
        self.reached, self.seconds = {}, {}
        self.outcomes = Counter()

    def pytest_runtestloop(self, session):
        if session.testsfailed:
            return True
        passes(session.items[0])  # what loads on first use is then there for every fork
        for file in self.files:
            for each in vars(module_of(Path(file))).values():
                getattr(each, "cache_clear", bool)()
        for test in session.items:
            self._survey(test)
        functions = {
            (code.co_filename, code.co_name, code.co_firstlineno): each
            for each in gc.get_objects()
            if type(each) is FunctionType and (code := each.__code__).co_filename in self.files
        }
        gc.freeze()  # or each fork would copy the whole heap in its first collection
        kills = Counter()
        for mutant in self.mutants:
            tests = self._likeliest_first(mutant, kills)[: self.most_tests]
            outcome = "survived" if tests else "unreached"
            if tests and (killer := in_fork(partial(self._killer, mutant, functions, tests))) != -1:
                outcome = "killed"
                if killer is not None:
                    kills.update([tests[killer], (mutant.owner, tests[killer])])
            else:
                print(outcome, mutant, flush=True)
            self.outcomes[outcome] += 1
        return True

    def _survey(self, test):
        """Notes the lines that a test reaches. What it imports is imported here, once for all later forks."""
        if not (found := in_fork(partial(self._traced, test))):
            print("left out, since it fails as it is:", test.nodeid)
            return
        self.reached[test], self.seconds[test], modules = found
        for name in modules:
            with suppress(Exception):
                importlib.import_module(name)

    def _traced(self, test):
        lines = {file: set() for file in self.files}

        def trace(frame, event, _):
            if (own := lines.get(frame.f_code.co_filename)) is not None:
                own.add(frame.f_lineno)
                return trace
            return None

        known, start = set(sys.modules), time.monotonic()
        threading.settrace(trace)
        sys.settrace(trace)
        is_sound = passes(test)
        sys.settrace(None)
        return is_sound and (lines, time.monotonic() - start, [n for n in sys.modules if n not in known])

    def _likeliest_first(self, mutant, kills):
        """Tests that killed in this function, then one for each set of lines that tests reach in its file."""
        turns, turn = Counter(), {}
        tests = filter(partial(self._reaches, mutant), self.reached)
        for test in sorted(tests, key=lambda test: self.seconds[test] / (1 + kills[test])):
            turns[way := frozenset(self.reached[test][str(mutant.path)])] += 1
            turns[name := test.nodeid.partition("[")[0]] += 1
            turn[test] = min(turns[way], turns[name]), turns[way]
        return sorted(turn, key=lambda test: (-kills[mutant.owner, test], turn[test]))

    def _reaches(self, mutant, test):
        lines = self.reached[test][str(mutant.path)]
        return bool(lines) if isinstance(mutant.owner, ast.Assign) else not lines.isdisjoint(mutant.lines)

    def _killer(self, mutant, functions, tests):
        """The index of the first test that fails, or -1."""
        mutant.apply(functions)
        for number, test in enumerate(tests):
            signal.alarm(int(_PATIENCE * (1 + self.seconds[test])))
            if not passes(test):
                return number
        return -1


def chosen(source):
    name, _, lines = source.partition(":")
    path = Path(name).resolve()
    spans = [[int(end) for end in span.split("-")] for span in lines.split(",") if span]
    for file in sorted(path.rglob("*.py")) if path.is_dir() else [path]:
        for mutant in mutants_of(file):
            if not spans or any(span[0] <= mutant.lines[-1] <= span[-1] for span in spans):
                yield mutant


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("sources", nargs="+")
    parser.add_argument(
        "--tests", nargs=argparse.REMAINDER, required=True, help="all that follows is pytest's"
    )
    parser.add_argument(
        "--most", type=int, metavar="N", help="try only N tests on a mutant, for a first look"
    )
    arguments = parser.parse_args()
    mutation = Mutation([mutant for source in arguments.sources for mutant in chosen(source)], arguments.most)
    print(len(mutation.mutants), "mutants")
    with tempfile.TemporaryDirectory() as folder:
        settings = ["-qq", "--tb=no", "-p", "no:cacheprovider", f"--basetemp={folder}/tests"]
        status = pytest.main([*settings, *arguments.tests], [mutation])
    print(*(f"{count} {outcome}" for outcome, count in mutation.outcomes.most_common()), sep=", ")
    sys.exit(status or mutation.outcomes["killed"] < len(mutation.mutants))


if __name__ == "__main__":
    main()
