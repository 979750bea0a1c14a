"""Games to practise on: the web clone and the terminal games."""
