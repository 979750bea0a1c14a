"""The word lists that a site loads: finding them, and choosing those to play with."""
