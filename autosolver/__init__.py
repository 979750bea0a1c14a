"""Autosolver plays any web clone of Wordle from pixels and key presses."""
