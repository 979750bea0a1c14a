"""The built-in strategies, and the measures by which they judge a guess."""
