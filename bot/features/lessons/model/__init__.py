"""The lessons, and how far someone has come in them."""
