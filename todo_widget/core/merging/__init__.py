"""The merge: from a state and an agent's write, to a new state and a report."""
