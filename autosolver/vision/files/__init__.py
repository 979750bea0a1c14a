"""Image and video files, their labels, and annotated copies."""
