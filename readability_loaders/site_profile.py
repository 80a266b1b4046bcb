"""Lets pickle load a `SiteProfile` from release 0.2.0 or earlier, which had its classes under this name."""

import sys

from readability_loaders.extraction.site_profile import learning, profile

sys.modules.update({f"{__name__}.learning": learning, f"{__name__}.profile": profile})
