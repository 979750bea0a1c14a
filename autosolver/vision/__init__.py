"""Image in, reading out: grids, colours and letters."""
