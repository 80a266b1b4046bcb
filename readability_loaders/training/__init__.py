"""Trains the learned engine's model: `python -m readability_loaders.training --help`."""
