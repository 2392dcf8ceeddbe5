"""Each judge holds the bot to one promise. Like a person, it can only type, press and read."""
