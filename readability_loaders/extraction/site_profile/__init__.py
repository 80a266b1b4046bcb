"""Site memory: which blocks the pages of one site have in common."""

from readability_loaders.extraction.site_profile.learning import SiteSample
from readability_loaders.extraction.site_profile.profile import SiteProfile
from readability_loaders.extraction.site_profile.sketch import PageSketch, sketch_page

__all__ = ["PageSketch", "SiteProfile", "SiteSample", "sketch_page"]
