"""Turning a course into a static site, and serving it."""
