"""LogitBoost in words."""

from boostviz.engine.methods.logit import Logit
from boostviz.explain.formula import Formula, Over, Told
from boostviz.explain.methods.voice import Voice


class LogitVoice(Voice):
    method = Logit
    leaf_sentence = "Each leaf adds half the weighted mean of its responses z: one Newton step."
    leaf_formula = "½ ", Over("Σ w z", "Σ w")

    def goal(self) -> tuple[str, Formula]:
        return "weighted squared error on the responses z", ("least Σ w (z − f(x))²",)

    def reweight(self) -> Told:
        weight = "w = p (1 − p),  p = ", Over("1", "1 + exp(−2F)")
        response = "z = ", Over("y", "p(y)"), f", held within ±{Logit.largest_response:g}"
        if self.frame.document.start_rows.weights is None:
            sentence = f"The {self.frame.thing}s whose probability p is nearest ½ now weigh most."
        else:
            sentence = "Each starting weight is multiplied by w, which is largest where p is nearest ½."
        return Told(sentence, (weight, response))
