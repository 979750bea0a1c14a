"""The steps of reading a single picture, where no earlier frame or browser can help."""
