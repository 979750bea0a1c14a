"""Finding grids of tiles in a frame, and reading the colours and the letter of each tile."""
