"""Letters, words and controls."""
