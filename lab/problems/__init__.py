"""The worlds that strategies search."""
