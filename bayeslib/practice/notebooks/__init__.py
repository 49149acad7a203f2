"""Writing notebooks, making them portable, and reading them back."""
