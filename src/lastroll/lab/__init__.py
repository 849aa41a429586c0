"""Exact odds, simulation and build search, from the rules that run the game."""
