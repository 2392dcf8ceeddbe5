"""One interaction: reading it, routing it to its handler, and answering it."""
