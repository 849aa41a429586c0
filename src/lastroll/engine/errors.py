"""Why a request was turned down. Each message is written for the person who asked."""


class Refused(Exception):
    """Something was not done, and nothing changed."""


class Invalid(Refused):
    """The input is malformed, or the rules do not allow it."""


class Stale(Refused):
    """The input may once have been right, but its moment has passed or not yet come."""


class Unknown(Refused):
    """Nobody at this table holds that token."""


class Forbidden(Refused):
    """That is somebody else's to do or to see."""


class NotFound(Refused):
    """There is no such table."""


class TooLarge(Refused):
    """The input is past a stated limit."""


class TooMany(Refused):
    """The same asker has asked too often."""


class Unavailable(Refused):
    """The store cannot be read or written just now."""
