"""The game itself: marks, rules, word lists and the feedback kernel."""
