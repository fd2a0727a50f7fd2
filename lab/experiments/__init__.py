"""Runs described by settings: the catalogue, and questions the engine can answer."""
