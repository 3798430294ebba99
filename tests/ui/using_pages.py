"""What a visitor does, for the tests that need no browser."""

import re


def open_page(app, name):
    app.switch_page(f"pages/{name}.py").run()
    assert not app.exception
    return app


def upload(app, content, name="mine.csv"):
    app.file_uploader[0].upload(name, content.encode() if isinstance(content, str) else content)
    assert not app.run().exception
    return app


def state(app):
    return app.session_state["session"]


def words(app):
    """The page's text as a visitor reads it."""
    kinds = ("title", "header", "subheader", "markdown", "caption", "error", "warning", "info")
    texts = [element.value for kind in kinds for element in getattr(app, kind)]
    written = " ".join([*texts, *(question.label for question in app.radio)])
    return re.sub(r"\\(.)", r"\1", written).replace("\u2060", "")


def press(app, start):
    next(button for button in app.button if button.label.startswith(start)).click().run()
    assert not app.exception
    return app


def markup(app):
    """The page's tables, as HTML."""
    return "".join(element.proto.body for element in app.get("html"))


def open_rows(app):
    """Opens the folds that hold rows."""
    app.session_state["rows_open"] = app.session_state["other_rows_open"] = True
    return app.run()
