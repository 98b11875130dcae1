"""Variables, networks, evidence, and the errors a user can cause."""
