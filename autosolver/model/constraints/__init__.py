"""The secret word in Z3: its encoding, its solver, and the questions that are put to it."""
