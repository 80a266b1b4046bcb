"""Markup that needs more than its text read: code, tables, math, tabs, notes, frames and app state."""
