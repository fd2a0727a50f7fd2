"""What each widget shows, as pure functions from settings to HTML and chart data."""
