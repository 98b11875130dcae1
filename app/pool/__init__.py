"""The worker processes that compute every answer. No router knows of them, so a new route is safe by default."""
