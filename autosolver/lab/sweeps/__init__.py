"""Sweeps: many openers or strategies, run side by side and resumed after a kill."""
