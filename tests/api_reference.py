"""Makes docs/api.md from the source. Run `python -m tests.api_reference` after changing a public name."""

import ast
import inspect
import re
from importlib import import_module
from pathlib import Path

from readability_loaders.settings import Settings

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs/api.md"
PACKAGE = "readability_loaders"
WIDTH = 110
OPENING = """# API reference

Every public name, with its signature. [Options](options.md) describes what `**options` takes.
This page is made from the source by `python -m tests.api_reference`, and a test holds the two equal."""
RETURNED = [
    "sync:SyncReport",
    "auditing.findings:AuditReport",
    "reasons:Reason",
    "extraction.page.outline:Ancestor",
]
"""Records that public functions return, and that are not exported."""
INTERNAL = {"class_name", "from_sample", "repeats", "args_schema"}
"""Members that only a framework or our own code calls."""


def reference():
    parts = [OPENING]
    for name in (PACKAGE, f"{PACKAGE}.langchain", f"{PACKAGE}.llamaindex"):
        module = import_module(name)
        values = [getattr(module, public) for public in module.__all__ if public != "__version__"]
        parts += [f"## `{name}`", *map(entry, values)]
    ray = ast.parse((ROOT / PACKAGE / "ray.py").read_text(encoding="utf-8"))  # Ray may not be installed
    functions = [node for node in ray.body if isinstance(node, ast.FunctionDef) and is_public(node.name)]
    parts += [f"## `{PACKAGE}.ray`", *(section(node, signature(node)) for node in functions)]
    parts.append("## Records that you get back")
    for module, name in (path.split(":") for path in RETURNED):
        parts.append(entry(getattr(import_module(f"{PACKAGE}.{module}"), name)))
    return "\n\n".join(parts) + "\n"


def entry(value):
    node = definition(value)
    if not inspect.isclass(value):
        return section(node, signature(node))
    ours = [base for base in value.__mro__ if base.__module__.startswith(PACKAGE)]
    foreign = [base.__name__ for base in value.__bases__ if base not in (*ours, object)]
    lines = [f"class {node.name}({', '.join(foreign)}):".replace("()", "")]
    members = {}
    for base in ours:
        for member in definition(base).body:
            if isinstance(member, ast.FunctionDef | ast.AsyncFunctionDef) and is_public(member.name):
                members.setdefault(member.name, signature(member, "    "))
            elif isinstance(member, ast.AnnAssign) and is_public(member.target.id) and base is value:
                members.setdefault(member.target.id, [f"    {attribute(member)}"])
    if issubclass(value, Settings):  # options.md lists the fields
        members = {"": ["    def __init__(self, **options)"], "to_dict": members["to_dict"]}
    return section(node, lines + ([line for member in members.values() for line in member] or ["    ..."]))


def definition(value):
    """Its syntax tree, with the value of each short constant in place of the constant's name."""
    scope = vars(inspect.getmodule(value))

    class Constants(ast.NodeTransformer):
        def visit_Name(self, node):
            constant = scope.get(node.id)
            is_short = isinstance(constant, str | int | float) and len(str(constant)) < 30
            return ast.Constant(constant) if is_short else node

    return Constants().visit(ast.parse(inspect.getsource(value)).body[0])


def is_public(name):
    return name in ("__init__", "__call__") or not (name.startswith("_") or name in INTERNAL)


def section(node, lines):
    summary = " ".join((ast.get_docstring(node) or "").partition("\n\n")[0].split())
    summary = re.sub(r"docs/([\w-]+\.md)", r"[\1](\1)", summary)
    return "\n".join([f"### `{node.name}`", summary, "", "```python no-run", *lines, "```"])


def attribute(node):
    given = {each.arg: each.value for each in getattr(node.value, "keywords", ())}  # of `field(...)`
    if isinstance(node.value, ast.Constant | ast.Tuple) or "default" in given:
        default = f" = {ast.unparse(given.get('default', node.value))}"
    else:
        default = " = ..." if isinstance(node.value, ast.Name) or "default_factory" in given else ""
    return f"{node.target.id}: {ast.unparse(node.annotation)}{default}"


def signature(node, indent=""):
    decorators = [ast.unparse(each) for each in node.decorator_list]
    returns = ast.unparse(node.returns).strip("'")
    if any(name.endswith("property") for name in decorators):
        return [f"{indent}{node.name}: {returns}  # read-only"]
    opening = f"{indent}{'async ' * isinstance(node, ast.AsyncFunctionDef)}def {node.name}("
    arguments = re.sub(r": Unpack\[\w+\]", "", ast.unparse(node.args)).replace("=", " = ")
    closing = ")" if node.name == "__init__" else f") -> {returns}"
    lines = [f"{indent}@{name}" for name in decorators if name == "classmethod"]
    if len(opening + arguments + closing) <= WIDTH:
        return [*lines, opening + arguments + closing]
    one_each = re.split(r", (?![^\[]*\])", arguments)
    return [*lines, opening, *(f"{indent}    {argument}," for argument in one_each), indent + closing]


if __name__ == "__main__":
    PAGE.write_text(reference(), encoding="utf-8")
