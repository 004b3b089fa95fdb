"""Boards and figures as SVG, PDF and HTML."""
