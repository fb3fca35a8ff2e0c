"""The one error that the command line shows without a traceback."""


class InputError(Exception):
    """Something is wrong with a file or an option. The message names the cause."""
