"""A notebook that has been run, as a page that needs no kernel, no script and no other server."""

import base64
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from html import unescape
from pathlib import Path
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markupsafe import Markup
from nbformat import NotebookNode

from labkit.lessons.content.catalogue import START_PAGE, Listing
from labkit.markup import syntax, templates
from labkit.widgets import html

INDEX = "index.html"
SIGNATURE = Markup('<meta name="generator" content="labkit">')


def page_name(lab: Listing) -> str:
    return f"{lab.name}.html"


def index_page(labs: Sequence[Listing], notebooks: Iterable[NotebookNode], repo: str) -> str:
    """The list of labs, and the first grid in them that shows both kinds of error."""
    outputs = (_output(each) for book in notebooks for cell in book.cells for each in cell.get("outputs", ()))
    grids = (
        shown for shown in outputs if "lk-row lk-false-pass" in shown and "lk-row lk-false-fail" in shown
    )
    return _render("index.html", labs, repo, lab=None, grid=Markup(next(grids, "")))


def lab_page(lab: Listing, notebook: NotebookNode, labs: Sequence[Listing], repo: str) -> str:
    parts = [(kind, _relink(part, labs)) for cell in notebook.cells for kind, part in _parts(cell)]
    return _render("lab.html", labs, repo, lab=lab, parts=parts)


def _render(template: str, labs: Sequence[Listing], repo: str, **values: object) -> str:
    page = templates(Path(__file__).parent).get_template(template)
    return page.render(labs=labs, repo=repo, signature=SIGNATURE, page_name=page_name, **values)


def _parts(cell: NotebookNode) -> Iterator[tuple[str, str]]:
    if cell.cell_type == "markdown":
        yield "text", _text(cell.source)
    elif cell.cell_type == "code":
        marks = cell.metadata.get("nbgrader", {})
        if marks.get("solution") or re.search(r"(?m)^\s*[^#\s]", cell.source):
            yield "answer" if marks.get("solution") else "code", _code(cell.source)
        yield from (("output", shown) for shown in map(_output, cell.outputs) if shown)


def _text(markdown: str) -> str:
    typeset = re.sub(r"(?ms)^\$\$(.+?)\$\$ *$", _formula, markdown)
    return str(html.with_coloured_code(MarkdownIt().enable("table")).render(typeset))


def _formula(found: re.Match[str]) -> str:
    """Maths on lines of its own becomes a picture. What matplotlib cannot typeset stays as it was written."""
    from matplotlib import rc_context
    from matplotlib.font_manager import FontProperties
    from matplotlib.mathtext import math_to_image

    formula, svg = " ".join(found[1].split()), io.BytesIO()
    try:
        with rc_context({"savefig.transparent": True}):
            math_to_image(f"${formula}$", svg, FontProperties(size=16), format="svg")
    except ValueError:
        return found[0]
    picture = Markup('<img class="formula" src="data:image/svg+xml;base64,{}" alt="{}">')
    return str(picture.format(base64.b64encode(svg.getvalue()).decode("ascii"), formula))


def _code(source: str) -> str:
    other_file = re.match(r"%%writefile \S+(?<!\.py)\n", source)
    return syntax.code(source, "text" if other_file else "python")


def _output(output: NotebookNode) -> str:
    data = output.get("data", {"text/plain": output.get("text", "")})
    if "text/html" in data:
        return "" if 'class="labkit-companion"' in data["text/html"] else str(data["text/html"])
    if "image/png" in data:
        picture = Markup('<img src="data:image/png;base64,{}" alt="{}">')
        return picture.format(data["image/png"], data.get("text/plain", ""))
    text = data.get("text/plain", "")
    return syntax.code(text, "text") if text.strip() else ""


def _relink(part: str, labs: Sequence[Listing]) -> Markup:
    """A link to a notebook leads to its page. One to any other file of the course is left as its words."""
    pages = {lab.path: page_name(lab) for lab in labs} | {START_PAGE: INDEX}

    def link(found: re.Match[str]) -> str:
        page = pages.get(unquote(unescape(found[1])).removeprefix("../"))
        return str(Markup('<a href="{}">{}</a>').format(page, Markup(found[2]))) if page else found[2]

    return Markup(re.sub(r'(?s)<a href="(?!https?:|mailto:|#)([^"]*)"[^>]*>(.*?)</a>', link, str(part)))
