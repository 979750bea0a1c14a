"""Grids, tiles and keyboards, and what covers them."""
