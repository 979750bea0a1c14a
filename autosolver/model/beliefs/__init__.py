"""What is believed of a site, and learned from game to game: its rule, words and answers."""
