"""What the import contracts cannot see of the code's shape."""

import ast
import re
from pathlib import Path

import freecell

PACKAGE = Path(freecell.__file__).parent
TREES = {
    path.relative_to(PACKAGE).as_posix(): ast.parse(path.read_text("utf-8"))
    for path in PACKAGE.rglob("*.py")
}
WINDOW = {name: tree for name, tree in TREES.items() if name.startswith("ui/")}


def calls(trees, *names):
    for file, tree in trees.items():
        for node in ast.walk(tree):
            called = getattr(node, "func", None)
            if getattr(called, "id", getattr(called, "attr", None)) in names:
                yield f"{file}:{node.lineno}", node


def test_only_the_application_has_imports_that_are_not_at_the_top():
    hidden = {
        name
        for name, tree in WINDOW.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom) and node not in tree.body
    }
    assert hidden == {"ui/app.py"}


def test_one_module_has_every_call_that_goes_around_pygame():
    users = [name for name, tree in WINDOW.items() if "'ctypes'" in ast.dump(tree)]
    assert users == ["ui/toolkit/native.py"]


def test_no_sentence_is_glued_and_every_placeholder_is_filled():
    for place, call in calls(TREES, "tr", "trn", "phrase"):
        is_plural = call.func.id == "trn"
        texts = call.args[: 1 + is_plural]
        assert not any(isinstance(text, ast.JoinedStr | ast.BinOp) for text in texts), place
        given = {keyword.arg for keyword in call.keywords} | ({"count"} if is_plural else set())
        for text in texts:
            if isinstance(text, ast.Constant) and call.func.id != "phrase" and None not in given:
                assert set(re.findall(r"\{(\w*)", text.value)) <= given, place


def test_the_window_shows_no_words_that_bypass_translation():
    showing = ("text", "paragraph", "say", "tell", "Message", "Notice", "Button", "placeholder")
    for place, call in calls(WINDOW, *showing, "Choice", "Topic", "tile", "TextField"):
        parts = [p for a in call.args for p in (a.values if isinstance(a, ast.JoinedStr) else [a])]
        words = [p.value for p in parts if isinstance(p, ast.Constant) and isinstance(p.value, str)]
        keys = (
            "Esc",
            "Enter",
            "Space",
            "Up",
            "Down",
            "Page Up",
            "Page Down",
            "Left",
            "Backspace",
            "Ctrl+Z",
        )
        assert not [w for w in words if re.search("[A-Z][a-z]", w) and w not in keys], place
    assert not list(calls(WINDOW, "counted"))
