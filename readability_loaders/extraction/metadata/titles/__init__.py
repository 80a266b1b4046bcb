"""Finds the page's title, from the titles that it declares and its visible headline."""
