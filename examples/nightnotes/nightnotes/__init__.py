"""Short notes, kept in one local JSON file."""
