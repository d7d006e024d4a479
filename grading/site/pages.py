"""A notebook that has been run, as a page that needs no kernel, no script and no other server."""

import base64
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import unescape
from pathlib import Path
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markupsafe import Markup
from nbformat import NotebookNode

from grading.site.links import Links
from grading.site.running import address
from labkit.lessons.content.catalogue import START_PAGE, Listing
from labkit.markup import syntax, templates
from labkit.widgets import html

INDEX = "index.html"
SIGNATURE = Markup('<meta name="generator" content="labkit">')


def page_name(lab: Listing) -> str:
    return f"{lab.name}.html"


@dataclass(frozen=True)
class Tour:
    notebooks: Mapping[Listing, NotebookNode]
    links: Links
    obstacles: Mapping[str, str] | None  # why a lab cannot run in the browser; None if the site runs no lab

    def pages(self) -> dict[str, str]:
        """Each page's text, by the name of its file."""
        pages = {page_name(lab): self._lab_page(lab) for lab in self.notebooks}
        return pages | {INDEX: self._index_page()}

    def _index_page(self) -> str:
        """The list of labs, and the first grid in them that shows both kinds of error."""
        cells = (cell for book in self.notebooks.values() for cell in book.cells)
        outputs = (_output(each) for cell in cells for each in cell.get("outputs", ()))
        grids = (
            shown for shown in outputs if "lk-row lk-false-pass" in shown and "lk-row lk-false-fail" in shown
        )
        return self._render("index.html", lab=None, grid=Markup(next(grids, "")))

    def _lab_page(self, lab: Listing) -> str:
        cells, labs = self.notebooks[lab].cells, list(self.notebooks)
        parts = [(kind, _relink(part, labs)) for cell in cells for kind, part in _parts(cell)]
        return self._render("lab.html", lab=lab, parts=parts)

    def _render(self, template: str, **values: object) -> str:
        page = templates(Path(__file__).parent).get_template(template)
        return page.render(
            labs=list(self.notebooks),
            links=self.links,
            runs=self.obstacles is not None,
            obstacles=self.obstacles or {},
            address=address,
            signature=SIGNATURE,
            page_name=page_name,
            **values,
        )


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
