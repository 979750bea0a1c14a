"""Lexicons, languages, and the readers of lists and marks."""
