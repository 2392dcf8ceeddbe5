"""Opening, entering and stopping tournaments."""
