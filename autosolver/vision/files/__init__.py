"""Images, labels and annotated copies."""
