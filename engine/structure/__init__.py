"""What follows from a network's graph alone."""
