"""Each method's sentences and formulas, one file each."""

from boostviz.engine.learners.learner import Learner
from boostviz.explain.frame import Frame
from boostviz.explain.methods.discrete import DiscreteVoice
from boostviz.explain.methods.gentle import GentleVoice
from boostviz.explain.methods.gradient import GradientVoice
from boostviz.explain.methods.logit import LogitVoice
from boostviz.explain.methods.newton import NewtonVoice
from boostviz.explain.methods.real import RealVoice
from boostviz.explain.methods.samme import SammeVoice
from boostviz.explain.methods.voice import Voice

VOICES: list[type[Voice]] = [
    DiscreteVoice,
    SammeVoice,
    RealVoice,
    GentleVoice,
    LogitVoice,
    GradientVoice,
    NewtonVoice,
]


def voice_for(frame: Frame, learner: Learner) -> Voice:
    """A method with no voice of its own gets the plain one, never another method's formulas."""
    kind = next((voice for voice in VOICES if voice.method is type(frame.method)), Voice)
    return kind(frame, learner)


def voice_of(frame: Frame) -> Voice:
    """For the round on show."""
    assert frame.learner
    return voice_for(frame, frame.learner)
