"""Choosing guesses: strategies, plug-ins and exact search."""
