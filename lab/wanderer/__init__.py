"""A depth-first search that sometimes skips a branch (arXiv 2505.20296, section 2.1)."""
