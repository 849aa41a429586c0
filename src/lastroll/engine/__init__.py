"""Dice, questions, events and the four drivers that run rules. It knows no game."""
