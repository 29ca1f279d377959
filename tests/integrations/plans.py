"""A plan as a model speaks it, and what a list holds."""

TEXTS = ["Load the data", "Fit a model", "Write it up"]
SPOKEN_PLAN = "Plan:\n1. Load the data\n2. Fit a model\n3. Write it up\n"


def texts(todo):
    return [item.text for item in todo.items]


def statuses(todo):
    return [str(item.status) for item in todo.items]
