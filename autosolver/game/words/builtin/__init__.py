"""The built-in languages, digits and equations, and how their lexicons are made."""
