"""`python -m autosolver` is the `autosolver` command."""

from autosolver.cli.app import main

if __name__ == "__main__":
    main()
