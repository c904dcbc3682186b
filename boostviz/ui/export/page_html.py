"""The text of the run's web page. Its template, style and script are in resources/page."""

import base64
import hashlib
from dataclasses import dataclass
from html import escape
from string import Template

from boostviz.explain.formula import Formula, Over, formula_text
from boostviz.explain.frame import Frame
from boostviz.explain.narration import Narration
from boostviz.explain.wording import data_summary, settings_summary
from boostviz.paths import bundled
from boostviz.ui import theme
from boostviz.ui.export.pictures import Size


@dataclass(frozen=True)
class Figure:
    webp: bytes
    size: Size
    description: str  # for those who cannot see it


@dataclass(frozen=True)
class Step:
    """One position of the slider."""

    narration: Narration
    plot: Figure
    strip: Figure
    errors: Figure
    milliseconds: int  # for which Play rests on it


def _piece(piece: str | Over) -> str:
    if isinstance(piece, str):
        return escape(piece)
    return (
        f'<span class="fraction"><span>{escape(piece.top)}</span><span>{escape(piece.bottom)}</span></span>'
    )


def _formula(formula: Formula) -> str:
    """A screen reader gets it on one line, since it would not mention a fraction's bar."""
    pieces = "".join(map(_piece, formula))
    return f'<p class="formula" role="img" aria-label="{escape(formula_text(formula))}">{pieces}</p>'


def _image(figure: Figure) -> str:
    width, height = figure.size
    source = f"data:image/webp;base64,{base64.b64encode(figure.webp).decode()}"
    return f'<img alt="{escape(figure.description)}" width="{width}" height="{height}" src="{source}">'


def _section(step: Step) -> str:
    told = step.narration
    return f"""<section data-milliseconds="{step.milliseconds}">
<div class="words">
<h2>{escape(told.title)}</h2>
<p class="sentence">{escape(told.sentence)}</p>
{"".join(map(_formula, told.formulas))}
</div>
<div class="pictures">{_image(step.plot)}{_image(step.strip)}</div>
<div class="errors">{_image(step.errors)}</div>
</section>"""


def _resource(name: str) -> str:
    return bundled("resources", "page", name).read_text("utf-8")


def _style(step: Step) -> str:
    colours = theme.current()
    width, height = step.plot.size
    values = {
        "color-scheme": "dark" if colours is theme.DARK else "light",
        "--paper": colours.paper,
        "--ink": colours.ink,
        "--muted": colours.muted,
        "--line": colours.line,
        "--accent": colours.accent,
        "--shape": f"{width / (height + step.strip.size[1]):.3f}",
    }
    settings = " ".join(f"{name}: {value};" for name, value in values.items())
    return f":root {{ {settings} }}\n{_resource('page.css')}"


def _hash(text: str) -> str:
    """The page's security policy lets in only the style and the script that it names in this way."""
    return f"sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}"


def page_html(frame: Frame, steps: list[Step], skipped: str, inline: bool) -> str:
    """`skipped` tells the reader which rounds are left out, if any. An `inline` page opens at its end."""
    dataset = frame.dataset
    style = _style(steps[0])
    if inline:
        style += _resource("inline.css")
    script = _resource("page.js")
    facts = [
        settings_summary(frame.document.settings, len(dataset.classes)),
        *data_summary(frame.document).splitlines(),
    ]
    if frame.boosters > 1:
        facts.append(f"following {frame.class_name(frame.booster)} against the rest")
    return Template(_resource("page.html")).substitute(
        name=escape(dataset.name),
        about=escape(" · ".join(facts)),
        skipped=escape(skipped),
        opening=len(steps) - 1 if inline else 0,
        last=len(steps) - 1,
        sections="\n".join(map(_section, steps)),
        style=style,
        style_hash=_hash(style),
        script=script,
        script_hash=_hash(script),
    )
