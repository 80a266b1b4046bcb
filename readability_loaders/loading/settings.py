"""The settings of a whole run, as opposed to those of one page."""

from dataclasses import dataclass
from typing import Literal

from readability_loaders.settings import Settings, setting

OnError = Literal["raise", "skip"]


@dataclass(frozen=True, kw_only=True)
class RunSettings(Settings):
    on_error: OnError = setting("raise", "Stop at the first failure, or go on.", changes_output=False)
    workers: int = setting(1, "Processes that extract.", least=1, changes_output=False)
    progress: bool = setting(False, "Show a progress bar.", changes_output=False)
    learn_sites: bool = setting(False, "Drop blocks that repeat across a site's pages.")
