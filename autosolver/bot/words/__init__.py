"""Which words a site plays with: its own lists, a built-in language, or a rule of arithmetic."""
