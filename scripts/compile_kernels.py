"""Compile every kernel into the cache, so that no launch has to."""

from boostviz._jit import ready
from boostviz.task import Task

if __name__ == "__main__":
    ready.begin()
    ready.get_ready(Task())
