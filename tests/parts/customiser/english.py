"""Finds the English that the customiser takes from the code, which each language must translate."""

import ast
import re
from functools import cache
from unittest import mock

from parts.customiser.app import create_app
from parts.customiser.uploads import Uploads
from parts.customiser.words import Words
from parts.settings.hardware.printers import SLICERS
from rules_engine.games import GAMES
from tests.support import ROOT

#: Their messages are about flags and folders, which the page does not have.
TERMINAL_ONLY = re.compile(r"parts/slicing/|parts/kit/(?!jobs/inputs)")
PROPER_NAMES = {*(it.title for it in GAMES.values()), *SLICERS.values(), "STL", "3MF", "STEP", "A4"}
_FUNCTIONS = ast.FunctionDef | ast.Lambda


def has_words(template):
    return bool(re.search(r"[^\W\d]{2}", re.sub(r"\{.*?\}|\bmm\b", "", template)))


@cache
def modules():
    files = sorted(it for top in ("parts", "rules_engine") for it in (ROOT / top).rglob("*.py"))
    return {file.relative_to(ROOT).as_posix(): file.read_text("utf-8") for file in files}


def calls(tree):
    """Each call, with the name that it calls and the innermost function that it is in."""
    pending = [(tree, tree)]
    while pending:
        node, scope = pending.pop()
        if isinstance(node, ast.Call):
            yield node, ast.unparse(node.func), scope
        inner = node if isinstance(node, _FUNCTIONS) else scope
        pending += [(child, inner) for child in ast.iter_child_nodes(node)]


def assigned(name, scope):
    assignments = (node for node in ast.walk(scope) if isinstance(node, ast.Assign))
    return [node.value for node in assignments if ast.unparse(node.targets[0]) == name]


def _values(node, scope):
    """What a template may be. Raises `ValueError` unless it is written out in the code."""
    match node:
        case ast.Constant(value):
            return [value]
        case ast.IfExp(_, one, other):
            return _values(one, scope) + _values(other, scope)
        case ast.Name(name) if given := assigned(name, scope):
            return [value for each in given for value in _values(each, scope)]
        case ast.Name("template"):
            # A parameter: the templates are found where its function is called.
            return []
    raise ValueError(f"line {node.lineno}: {ast.unparse(node)} is not a literal template")


def templates_in(sources):
    """The form's template of every `Message`, also where a function passes it on as `template`."""
    trees = {name: ast.parse(source) for name, source in sources.items()}
    places = {"Message": 0}
    for node in (node for tree in trees.values() for node in ast.walk(tree)):
        if isinstance(node, ast.FunctionDef):
            parameters = [it.arg for it in node.args.args]
            if "template" in parameters and node.name != "typeset":
                places[node.name] = parameters.index("template")
    found = []
    for name, tree in trees.items():
        for call, called, scope in sorted(calls(tree), key=lambda it: it[0].lineno):
            if called == "Message.join" and has_words(ast.unparse(call.args[0]).replace("\\n", "")):
                raise ValueError(f"{name}, line {call.lineno}: a separator is never translated")
            if called in places:
                form = next((it.value for it in call.keywords if it.arg == "form"), None)
                texts = _values(form, scope) if form else [None]
                if None in texts and (name, called) != ("rules_engine/errors.py", "Message"):
                    texts += _values(call.args[places[called]], scope)
                elif None in texts and isinstance(call.args[0], ast.Constant):
                    texts.append(call.args[0].value)
                found += [text for text in texts if text and has_words(text)]
    return list(dict.fromkeys(found))


def _on_the_page():
    """The settings' headings, labels, choices and help."""
    with mock.patch.object(Words, "translated", autospec=True, return_value="") as translated:
        page = create_app({}, 80, None, Uploads({})).test_client().get("/")
    assert page.status_code == 200
    asked = (call.args[1] for call in translated.call_args_list)
    return [text for text in dict.fromkeys(asked) if text and text not in PROPER_NAMES]


@cache
def english_in_code():
    sources = {
        name: source
        for name, source in modules().items()
        if re.search(r"Message|font_error", source) and not TERMINAL_ONLY.match(name)
    }
    return list(dict.fromkeys(_on_the_page() + templates_in(sources)))
