"""What to do next. Each module is a pure function of the state, and the gate vets what it gives."""
