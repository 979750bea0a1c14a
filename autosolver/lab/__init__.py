"""Games without a browser: simulation, comparison, sweeps and reviews."""
