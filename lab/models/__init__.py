"""Real language models: asking them, recording what they say, and reading it back."""
