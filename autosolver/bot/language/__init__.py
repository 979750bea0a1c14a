"""The belief about which language a site's words are in: its clues, and their weighing."""
