"""The boosting methods, one file each."""

from boostviz.engine.methods.discrete import Discrete
from boostviz.engine.methods.gentle import Gentle
from boostviz.engine.methods.gradient import Gradient
from boostviz.engine.methods.logit import Logit
from boostviz.engine.methods.method import Method
from boostviz.engine.methods.newton import Newton
from boostviz.engine.methods.real import Real
from boostviz.engine.methods.samme import Samme

METHODS: list[type[Method]] = [Discrete, Samme, Real, Gentle, Logit, Gradient, Newton]
