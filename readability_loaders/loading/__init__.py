"""Sources to Records: settings, workers, failures and async, for both adapters and the command line."""

from readability_loaders.loading.job import SECRET_SETTINGS, Job

__all__ = ["SECRET_SETTINGS", "Job"]
