"""The server's settings. Each is read from an environment variable such as BELIEFLAB_MAX_SECONDS."""

import os

from pydantic import DirectoryPath, NonNegativeInt, PositiveFloat, PositiveInt
from pydantic_settings import BaseSettings, SettingsConfigDict

from belieflab.engine import Limits
from belieflab.engine.inference.result import Window

WORKERS = min(max(os.cpu_count() or 1, 2), 4) if hasattr(os, "fork") else 0


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="BELIEFLAB_", frozen=True)

    max_request_bytes: PositiveInt = 32 * 2**20
    max_variables: PositiveInt = Limits.variables
    max_entries: PositiveInt = Limits.entries
    max_seconds: PositiveFloat = 10
    max_trace_steps: PositiveInt = Window.steps
    max_trace_numbers: PositiveInt = Window.numbers
    max_memory_bytes: PositiveInt = 2 * 2**30
    max_wait_seconds: PositiveFloat = 5
    workers: NonNegativeInt = WORKERS
    cache_bytes: PositiveInt = 512 * 2**20
    root_path: str = ""
    lessons: DirectoryPath | None = None

    @property
    def limits(self) -> Limits:
        return Limits(variables=self.max_variables, entries=self.max_entries, seconds=self.max_seconds)

    def window(self, start: int = 1, count: int | None = None) -> Window:
        steps = min(count or self.max_trace_steps, self.max_trace_steps)
        return Window(start=start, steps=steps, numbers=self.max_trace_numbers)
