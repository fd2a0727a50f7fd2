"""A lesson's Markdown, with maths, badges, and figures that the engine computes."""

import re
import shlex
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.deflist import deflist_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from lab.core.errors import InputError, quoted, unknown
from lab.core.options import Settings, relevant
from lab.experiments.questions import ask, question_named
from lab.figures.markup import BADGES, badge

_FACT = re.compile(r"\{\{([^{}]{1,400})\}\}")


def fact(text: str, widgets: Mapping[str, Settings]) -> Markup:
    """Return the HTML for `{{checks target=29 width=3}}`, `{{checks widget=ID}}` or a badge: `{{established}}`."""
    try:
        name, *pairs = shlex.split(text)
    except ValueError:
        raise InputError(f"Cannot read the computed figure {quoted(text)}.") from None
    if name in BADGES:
        return badge(name)
    settings = dict(pair.partition("=")[::2] for pair in pairs)
    widget = settings.pop("widget", None)
    if widget is not None and widget not in widgets:
        raise unknown("widget", widget, widgets)
    inherited = relevant(question_named(name).options, widgets[widget] if widget else {})
    return Markup.escape(ask(name, inherited | settings).text)


def _read_fact(state: StateInline, silent: bool) -> bool:
    if not (match := _FACT.match(state.src, state.pos)):
        return False
    if not silent:
        state.push("fact", "", 0).content = match[1]
    state.pos = match.end()
    return True


def _maths(latex: str, options: dict[str, Any]) -> str:
    try:
        return convert(latex, display="block" if options["display_mode"] else "inline")
    except Exception:  # latex2mathml's errors share no base class.
        raise InputError(f"Cannot read the formula {quoted(latex.strip())}.") from None


def _experiment(renderer: object, tokens: Sequence[Token], index: int, *_: object) -> str:
    if tokens[index].nesting < 0:
        return "</section>\n"
    title = escape(tokens[index].info.strip().removeprefix("experiment").strip())
    return f'<section class="experiment"><h2><small>Experiment</small> {title}</h2>\n'


def _highlight(code: str, language: str, _: str) -> str:
    return highlight(code, PythonLexer(), HtmlFormatter(nowrap=True)) if language == "python" else ""


MARKDOWN = (
    MarkdownIt("commonmark", {"html": False, "typographer": True, "highlight": _highlight})
    .enable(["table", "smartquotes"])
    .use(dollarmath_plugin, renderer=_maths, allow_space=False, allow_digits=False)
    .use(container_plugin, "experiment", render=_experiment)
    .use(deflist_plugin)
)
MARKDOWN.inline.ruler.push("fact", _read_fact)
MARKDOWN.add_render_rule("fact", lambda _, tokens, index, options, widgets: str(fact(tokens[index].content, widgets)))


def prose(text: str, widgets: Mapping[str, Settings] | None = None) -> Markup:
    return Markup(MARKDOWN.render(text, dict(widgets or {})))
