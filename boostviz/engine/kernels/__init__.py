"""The compiled passes over rows, private to the engine.

Import them inside functions: numba must stay off the start-up path.
"""

# The learners and `layout` import each other, which works only if the learners begin.
import boostviz.engine.learners  # noqa: F401
