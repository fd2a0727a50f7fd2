"""Judging and arranging a run after it has ended."""
