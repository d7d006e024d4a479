"""Interactive parts. Each is made of real buttons, so Tab, the arrow keys and Space work it."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

import ipywidgets
from IPython.display import display
from markupsafe import Markup

from labkit.widgets.html import as_html, stack

_HERE = Path(__file__).parent
_VIEW = "application/vnd.jupyter.widget-view+json"
# Saved with the notebook, which a widget is not: see live.js.
_COMPANION = Markup('<div hidden class="labkit-companion" data-static="{}"><script>{}</script></div>')


@cache
def _asset(name: str) -> Markup:
    return Markup((_HERE / name).read_text(encoding="utf-8"))


def show_widget(widget: ipywidgets.Widget, static: object) -> None:
    """Display a widget, and the form that stands in for it with no kernel, or once its kernel has gone.

    Args:
        widget: The live form.
        static: Text, or anything with `_repr_html_`.

    Example:
        ```python
        show_widget(button("Say hello", lambda: print("hello")), "Run this cell for a button.")
        ```
    """
    style = ipywidgets.HTML(f"<style>{_asset('live.css')}</style>", layout={"display": "none"})
    still = as_html(static)
    frame = ipywidgets.VBox([style, widget]).add_class("labkit-live")
    # Built here because ipywidgets 7, which Colab ships, has no method that returns it.
    view = {_VIEW: {"version_major": 2, "version_minor": 0, "model_id": frame.model_id}}
    display({**view, "text/html": str(still), "text/plain": repr(still)}, raw=True)
    display({"text/html": str(_COMPANION.format(str(still), _asset("live.js"))), "text/plain": ""}, raw=True)


def button(label: str, on_click: Callable[[], object], primary: bool = False) -> ipywidgets.Button:
    """A button whose label wraps.

    Args:
        label: Its words.
        on_click: Called with no arguments.
        primary: Whether it is drawn as the main action.

    Example:
        ```python
        button("Say hello", lambda: print("hello"))
        ```
    """
    widget = ipywidgets.Button(description=label, button_style="primary" if primary else "")
    widget.add_class("labkit-button")
    widget.on_click(lambda _: on_click())
    return widget


def panel(*parts: object) -> ipywidgets.HTML:
    """A place for escaped HTML that `fill` can replace.

    Args:
        *parts: Text, which is escaped, or anything with `_repr_html_`.

    Example:
        ```python
        status = panel("Nothing picked yet.")
        ```
    """
    widget = ipywidgets.HTML()
    widget.add_class("labkit-panel")
    fill(widget, *parts)
    return widget


def fill(target: ipywidgets.HTML, *parts: object) -> None:
    """Replace what a panel shows.

    Args:
        target: What `panel` gave.
        *parts: Text, which is escaped, or anything with `_repr_html_`.

    Example:
        ```python
        fill(panel(), "Saved.")
        ```
    """
    target.value = str(stack(*parts)) if parts else ""


def row(*widgets: ipywidgets.Widget) -> ipywidgets.HBox:
    """Widgets side by side, wrapping where the page is narrow.

    Args:
        *widgets: From left to right.

    Example:
        ```python
        row(panel("Left"), panel("Right"))
        ```
    """
    return ipywidgets.HBox(widgets, layout={"flex_flow": "row wrap", "align_items": "center"})


class Choice:
    """Pick one of several options. The arrow keys move without picking, since a first pick may count."""

    _SHORT = 24  # characters; options that are all this short share one line

    def __init__(
        self, options: Sequence[str], on_pick: Callable[[str], object], picked: str | None = None
    ) -> None:
        self._on_pick = on_pick
        self._buttons = {option: button(option, partial(self._pick, option)) for option in options}
        buttons = list(self._buttons.values())
        short = all(len(option) <= self._SHORT for option in options)
        self.widget = row(*buttons) if short else ipywidgets.VBox(buttons)
        self.mark(picked)

    def mark(self, picked: str | None) -> None:
        """Show an option as picked, or none, without calling `on_pick`."""
        for option, widget in self._buttons.items():
            widget.description = ("● " if option == picked else "○ ") + option.replace("`", "")
            (widget.add_class if option == picked else widget.remove_class)("labkit-picked")

    def _pick(self, option: str) -> None:
        self.mark(option)
        self._on_pick(option)
