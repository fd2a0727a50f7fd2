"""Panel components and Bokeh plots that put a figure on a page."""
