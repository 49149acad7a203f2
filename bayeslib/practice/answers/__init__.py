"""An answer on its way to be judged: running its code, plain data, typed numbers, verdicts."""
