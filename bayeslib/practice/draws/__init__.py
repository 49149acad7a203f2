"""Choosing a question's numbers."""
