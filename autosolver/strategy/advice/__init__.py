"""Advice for a person who plays by hand."""
