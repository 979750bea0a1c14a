"""Capture, keys, clicks and the clock, and the browser behind them."""
