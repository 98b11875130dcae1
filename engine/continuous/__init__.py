"""Gaussian processes, experts, optimisation and rejection sampling."""
