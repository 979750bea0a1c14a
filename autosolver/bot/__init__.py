"""Live play: the loop, waiting, recovery, recording and replay."""
