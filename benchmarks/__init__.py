"""Belief Lab's speed, measured beside other libraries."""
