"""The games that are played in a terminal, and their resumable codes."""
