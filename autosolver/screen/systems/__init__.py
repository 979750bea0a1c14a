"""Windows and the keyboard on each desktop: X11, macOS and Microsoft Windows."""
