"""What people and servers have chosen, and what happens when they leave."""
