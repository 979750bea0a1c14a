"""The exact search for the best decision tree."""
