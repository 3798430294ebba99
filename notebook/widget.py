"""The link between a view in the browser and its threshold in Python. It needs anywidget."""

import anywidget
import traitlets

from .markup import widget_script


class Link(anywidget.AnyWidget):
    """The browser sends wishes, and Python writes the `scene` and the `threshold` that follow."""

    _esm = widget_script()
    view = traitlets.Unicode().tag(sync=True)
    scene = traitlets.Dict().tag(sync=True)
    threshold = traitlets.Float(None, allow_none=True).tag(sync=True)
