"""The public names as docs/api.md writes them, worked out from the source."""

import ast
import inspect
import re
import textwrap


def _tidy(text):
    text = re.sub(r"ClassVar\[(.*)\]", r"\1", text).replace("'", '"').replace("MappingProxyType({})", "{}")
    text = re.sub(r" = field\(.*\)|\b_(?=Any|Path)|\bcues\.", "", re.sub(r"(?<! )=(?! )", " = ", text))
    return re.sub(r'-> "(.*)"', r"-> \1", text).removesuffix(" -> None")


def _of_function(node, name):
    for listed in (node.args.posonlyargs, node.args.args):
        listed[:] = [argument for argument in listed if argument.arg not in ("self", "cls")]
    if any("property" in ast.unparse(decorator) for decorator in node.decorator_list):
        return f"{name}: {ast.unparse(node.returns)}"
    return _tidy(f"{name}({ast.unparse(node.args)}) -> {ast.unparse(node.returns)}")


def _source(thing):
    return ast.parse(textwrap.dedent(inspect.getsource(thing))).body[0]


def signatures(name, thing):
    """A function's; or a class's own, and those of its members. By name."""
    if inspect.isfunction(function := inspect.unwrap(thing)):
        return {name: _of_function(_source(function), name)}
    if not inspect.isclass(thing):
        return {}
    found, fields = {}, []
    for base in reversed(thing.__mro__):
        is_ours = base.__module__.startswith(("controller", "engine", "hardware", "userfiles"))
        if is_ours and "kw_only=True" in "".join(map(ast.unparse, _source(base).decorator_list)):
            fields.append("*")
        for node in _source(base).body if is_ours else ():
            if isinstance(node, ast.FunctionDef):
                member = name if node.name == "__init__" else node.name
                found[member] = _of_function(node, member)
            elif isinstance(node, ast.AnnAssign) and node.target.id != "_":
                found[node.target.id] = _tidy(ast.unparse(node))
                fields.append(found[node.target.id])
    return {name: f"{name}({', '.join(fields)})"} | found
