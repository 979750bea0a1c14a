"""A live page as one list of elements, from the browser's tree or else from its pixels."""
