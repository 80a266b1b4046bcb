"""Finds when the page was published and modified."""
