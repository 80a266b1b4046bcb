"""Finds who wrote the page: mentions become candidates, and fitted weights choose among them."""
