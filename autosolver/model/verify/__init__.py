"""The checks of `autosolver verify`: the model against the reference scorers."""
