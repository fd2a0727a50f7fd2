"""Lessons as data: reading them, and marking their exercises."""
