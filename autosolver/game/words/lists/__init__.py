"""Word lists, in whatever form people bring them."""
