"""The errors that this package raises."""


class ReadabilityError(Exception):
    """Input that cannot be used. The message names the cause and, where there is one, the fix."""


class OptionError(ReadabilityError, ValueError):
    """A misspelt option, or a value that it cannot take."""
