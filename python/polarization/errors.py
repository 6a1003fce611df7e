"""The one error that users are meant to read."""


class InputError(Exception):
    """Something a user can mend. The message names the file, the place, the cause and the fix."""
