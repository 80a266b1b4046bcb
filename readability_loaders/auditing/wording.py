"""What the terminal and the HTML report both say."""

import shlex

from readability_loaders.auditing.findings import AuditReport, CopyGroup, RepeatedText
from readability_loaders.explain.display import counted
from readability_loaders.explain.sentences import SENTENCES

NO_REPEATS = "No text is on three pages or more."


def share_of_tokens(report: AuditReport) -> str:
    share = f"{report.tokens / max(report.whole_tokens, 1):.0%} of the whole pages' plain text"
    is_larger = report.tokens > report.whole_tokens
    return f"{share}, as markup and repeated text add tokens" if is_larger else share


def pages_in_doubt(report: AuditReport, most: int) -> int:
    """How many of the worst pages to show at first sight: up to the last that has something to show."""
    return max((place for place, page in enumerate(report.worst_pages[:most], 1) if page.doubts), default=1)


def about_copies(report: AuditReport) -> str:
    if not report.copies:
        return "No page is a copy of another."
    fate = "skipped" if report.skips_copies else "in the index"
    return f"{counted(report.copies, 'copied page')}, with {counted(report.copied_chunks, 'chunk')}, {fate}."


def copies_of(group: CopyGroup) -> str:
    return "copy of" if group.copies == 1 else "copies of"


def why(text: RepeatedText) -> str:
    return SENTENCES[text.reason]


def explain_command(source: str) -> str:
    return f"readability-loaders explain {shlex.quote(source)}"
