"""The merge: from a state and an agent's write, to a state and a report. Pure."""
