"""Plots as pictures. They avoid pyplot, so they leave a student's own figures and backend alone."""

import base64
import io

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.text import Text

from labkit.widgets.html import DARK_FIGURES, Html

_DPI = 144
_CSS_PIXELS_PER_INCH = 96
# A picture shrinks with the window. Its smallest text is this many pixels high when it is this many wide.
_SMALLEST_TEXT, _NARROWEST = 10, 380


def new_figure(width: float = 6.0, height: float = 3.4) -> tuple[Figure, Axes]:
    """A figure with one set of axes. The size is in inches.

    Args:
        width: About 6 suits a narrow window.
        height: Of the whole figure, with its legend.

    Example:
        ```python
        figure, axes = new_figure()
        ```
    """
    figure = Figure(figsize=(width, height), layout="constrained")
    axes = figure.add_subplot()
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def picture(figure: Figure, alt: str) -> Html:
    """The figure, light or dark with JupyterLab's theme. `alt` says what it shows.

    Text is enlarged to stay readable in a narrow window, so a figure about six inches wide looks best.

    Args:
        figure: What `new_figure` gave, once it is drawn on.
        alt: The figure in words, for a screen reader.

    Example:
        ```python
        figure, axes = new_figure()
        axes.plot([1, 2, 4])
        picture(figure, "The score doubles each round.")
        ```
    """
    points = max(11, _SMALLEST_TEXT * 72 * figure.get_figwidth() / _NARROWEST)
    for text in figure.findobj(Text):
        text.set_fontsize(max(points, float(text.get_fontsize())))
    png = io.BytesIO()
    figure.savefig(png, format="png", dpi=_DPI, facecolor="white")
    return DARK_FIGURES + Html(
        '<img class="labkit-figure" src="data:image/png;base64,{data}" alt="{alt}" width="{width}" '
        'style="max-width:100%;height:auto;border-radius:4px">'
    ).format(
        data=base64.b64encode(png.getvalue()).decode("ascii"),
        alt=alt,
        width=round(figure.get_figwidth() * _CSS_PIXELS_PER_INCH),
    )
