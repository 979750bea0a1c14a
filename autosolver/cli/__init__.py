"""The command line: its entry point, and what the commands in `commands/` share."""
