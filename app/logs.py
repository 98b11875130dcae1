"""Logs say where something failed, and never what a user sent."""

import logging
import traceback


class Discreet(logging.Formatter):
    """An exception's message may quote a network or its data, so only its type and its frames are written."""

    def format(self, record: logging.LogRecord) -> str:
        headline = record.getMessage().partition("\n")[0]  # asyncio goes on to print the task, with its exception
        lines = [f"{self.formatTime(record)} {record.levelname} {headline}\n"]
        if record.exc_info and record.exc_info[1]:
            lines += _frames(record.exc_info[1])
        return "".join(lines).rstrip()


def _frames(error: BaseException) -> list[str]:
    inner = error.exceptions if isinstance(error, BaseExceptionGroup) else filter(None, [error.__cause__])
    own = [*traceback.format_tb(error.__traceback__), f"{type(error).__name__}\n"]
    return [line for each in inner for line in _frames(each)] + own


def configure() -> None:
    """For every logger in this process, uvicorn's and asyncio's too."""
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
