"""Colour distance, tile styles, and the palettes and profiles that say what a style means."""
