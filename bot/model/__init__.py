"""What is stored, as plain objects. Times are milliseconds since 1970, UTC."""
