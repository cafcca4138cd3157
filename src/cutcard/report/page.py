"""Self-contained HTML pages, for the screen and for paper. Templates extend `page.html`."""

from __future__ import annotations

from io import StringIO
from typing import TYPE_CHECKING

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from cutcard._version import __version__

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_TEMPLATES = Environment(
    loader=PackageLoader("cutcard.report"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render_page(template: str, **values: object) -> str:
    """A page from `templates/`. Every value is escaped, except what `inline_svg` returns."""
    return _TEMPLATES.get_template(template).render(version=__version__, **values)


def inline_svg(figure: Figure, description: str) -> Markup:
    """A figure to put in a page. Its text stays text, and the same figure gives the same bytes."""
    from matplotlib import rc_context

    picture = StringIO()
    no_metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": description}):
        figure.savefig(picture, format="svg", metadata=no_metadata, transparent=True)
    after_tag = picture.getvalue().partition("<svg")[2]  # Matplotlib has escaped the text in it.
    return Markup('<svg role="img" aria-label="{}"').format(description) + Markup(after_tag)
