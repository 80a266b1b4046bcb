"""Reads inline Markdown back to the words that it shows, by CommonMark's rules."""

import html.entities
import re
import unicodedata
from dataclasses import dataclass

from readability_loaders.extraction.render.inline_styles import SHORTEST_RUNS

# We never write emphasis with underscores, but Markdown files do.
_SHORTEST_RUNS = {**SHORTEST_RUNS, "_": 1}
_RUN = "|".join(f"{re.escape(character)}{{{least},}}+" for character, least in _SHORTEST_RUNS.items())
_TARGET = (
    r"\]\((?:<[^<>\n]*+>|(?:\\.|[^()\\\s]|\([^()\s]*+\))*+)"
    r"""(?:\s++(?:"[^"]{0,1000}+"|'[^']{0,1000}+'))?\)"""
)
# The bounds keep a search linear. The lookahead at the start only makes it faster.
_MARKUP = re.compile(
    rf"(?=[\\`<$!\[\]|&{re.escape(''.join(_SHORTEST_RUNS))}])(?:"
    r"\\(?P<escaped>[!-/:-@\[-`{-~\n])"
    r"|(?P<ticks>`++)(?:(?P<code>(?s:.){1,1000}?)(?<!`)(?P=ticks)(?!`))?"
    r"|<(?P<url>[a-zA-Z][a-zA-Z0-9+.-]{1,31}+:[^\s<>]{0,2000}+|[\w.+-]{1,100}+@[\w.-]{1,200}+)>"
    r"|(?P<dollars>\$\$?)(?P<math>(?:\\.|[^$\\]){1,1000}+)(?<!\s)(?P=dollars)(?!\d)"
    r"|(?P<entity>&#?[A-Za-z0-9]{1,32};)"
    r"|(?P<note>\[\^[^\[\]]++\])|(?P<line_break><br ?/?>)|(?P<bar>\|)"
    rf"|(?P<bracket>!?\[)|(?P<target>{_TARGET})|(?P<close>\])"
    rf"|(?P<run>{_RUN}))"
)
_GAP = "\0"
_LETTER_OF_ITEM = re.compile(r"^(?:[a-z]|[ivxlc]{2,8})\. ", re.I)


def plain(markdown: str) -> str:
    """The text without its markup, on one line."""
    return " ".join(unmarked(markdown).split())


def visible_runs(line: str) -> list[str]:
    """The stretches of a line that a browser shows unbroken: between cells, images, notes and formulas."""
    return unmarked(_LETTER_OF_ITEM.sub("", line), gap=_GAP).split(_GAP)


@dataclass(slots=True)
class _Run:
    """A run of one delimiter character, such as `**`."""

    index: int
    """Where it stands among the parts of the output."""
    mark: str
    can_open: bool
    can_close: bool


def unmarked(markdown: str, gap: str = "") -> str:
    """The text without its markup. `gap` replaces each image, note, formula, line break and cell border."""
    parts: list[str] = []
    runs: list[_Run] = []
    brackets: list[tuple[int, int]] = []  # for each open bracket, the numbers of parts and of runs before it
    done = 0
    for found in _MARKUP.finditer(markdown):
        parts += (markdown[done : found.start()], _shown(found, gap))
        done = found.end()
        if found.lastgroup == "run":
            runs.append(_run(found, len(parts) - 1))
        elif found.lastgroup == "bracket":
            brackets.append((len(parts) - 1, len(runs)))
        elif found.lastgroup in ("target", "close") and brackets:
            opening, runs_before = brackets.pop()
            if found.lastgroup == "target":
                _remove_pairs(runs[runs_before:], parts)
                del runs[runs_before:]
                if parts[opening] == "![":
                    parts[opening:] = [gap]
                else:
                    parts[opening] = parts[-1] = ""
    _remove_pairs(runs, parts)
    return "".join(parts) + markdown[done:]


def _shown(found: re.Match[str], gap: str) -> str:
    """What a piece of markup shows. Delimiters and brackets show themselves until they find a partner."""
    kind = found.lastgroup
    if kind == "code":
        code = found[kind].replace("\n", " ")
        return code[1:-1] if code[0] == code[-1] == " " and code.strip() else code
    if kind in ("escaped", "url"):
        return found[kind]
    if kind == "entity":
        is_known = found[0][1] == "#" or found[0][1:] in html.entities.html5
        return html.unescape(found[0]) if is_known else found[0]
    if gap and kind in ("math", "note", "line_break", "bar"):
        return gap
    return "" if kind == "note" else " " if kind == "line_break" else found[0]


def _run(found: re.Match[str], index: int) -> _Run:
    """A run can open where it leans on the text after it, and close where it leans on the text before."""
    text = found.string
    before, after = text[found.start() - 1 : found.start()] or " ", text[found.end() : found.end() + 1] or " "
    leans_right, leans_left = _leans(after, before), _leans(before, after)
    if found[0][0] == "_" and leans_left and leans_right:  # as in snake_case
        return _Run(index, found[0], _is_punctuation(before), _is_punctuation(after))
    return _Run(index, found[0], leans_right, leans_left)


def _leans(toward: str, away: str) -> bool:
    return not toward.isspace() and (not _is_punctuation(toward) or away.isspace() or _is_punctuation(away))


def _is_punctuation(character: str) -> bool:
    return unicodedata.category(character)[0] in "PS"


def _remove_pairs(runs: list[_Run], parts: list[str]) -> None:
    """Deletes from `parts` the delimiters that open and close a style. The others stay as text."""
    openers: list[_Run] = []
    searched: dict[tuple[str, int, bool], int] = {}  # by kind of closer, the index up to which none matched
    for run in runs:
        least, kind = _SHORTEST_RUNS[run.mark[0]], (run.mark[0], len(run.mark) % 3, run.can_open)
        depth = len(openers) - 1
        while run.can_close and len(parts[run.index]) >= least:
            if depth < 0 or openers[depth].index < searched.get(kind, 0):
                searched[kind] = run.index
                break
            opener = openers[depth]
            if _can_pair(opener, run):
                used = min(len(parts[opener.index]), len(parts[run.index])) // least * least
                parts[opener.index], parts[run.index] = parts[opener.index][used:], parts[run.index][used:]
                del openers[depth + (len(parts[opener.index]) >= least) :]
            depth -= 1
        if run.can_open and len(parts[run.index]) >= least:
            openers.append(run)


def _can_pair(opener: _Run, closer: _Run) -> bool:
    if opener.mark[0] != closer.mark[0]:
        return False
    if _SHORTEST_RUNS[opener.mark[0]] > 1 or not (opener.can_close or closer.can_open):
        return True
    # CommonMark's "rule of three", by which the `**` in `*a**b*` closes nothing.
    return (len(opener.mark) + len(closer.mark)) % 3 != 0 or len(opener.mark) % 3 == 0
