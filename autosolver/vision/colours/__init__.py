"""Colour distance, palettes and profiles, and the marks that colours stand for."""
