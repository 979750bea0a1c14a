"""Decision trees in files, and the strategy that follows one."""
