"""Results, ratings, and the tables and figures that are made of them."""
