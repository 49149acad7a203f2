"""What the tests need to know of each chapter's exercises, in `ch01.py` and so on.

| Name | Holds |
|---|---|
| The answer's variable | A route to the answer that does not share the bank's formula |
| `inputs_to_NAME(rng)` | For a function to write: random arguments that its prompt allows |
| `REPEATED_ON_PURPOSE` | (id, row) of each row that is meant to be a number from the prompt |
| `NEGLIGIBLE` | (id, formula's name) of each formula with a term too small to matter |

A route takes the exercise's numbers by name, or a function's inputs or a formula's letters.
For a choice it says of each
option whether it is right. For parts it gives a dictionary by the parts' names, without written
parts or functions: a function has a route of its own name.
"""
