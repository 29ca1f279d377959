"""The errors that the list raises."""


class TodoError(ValueError):
    """A call that changed nothing. The message says how to mend it."""


class Stopped(TodoError):
    """The person stopped the work. The list stays as it is."""
