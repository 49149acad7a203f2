"""For an exercise's author: validation, advice and preview."""
