"""Word lists packed for a microcontroller."""
