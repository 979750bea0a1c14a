"""What to do next, one module for each job. Each is a pure function of the state."""
