"""Diagrams, charts and pages. Nothing here is a widget."""
