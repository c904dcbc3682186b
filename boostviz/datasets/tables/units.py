"""Know a unit of measurement by its look."""

import re
import unicodedata

_BRACKETED = re.compile(r"\(.*\)|\[.*\]|\{.*\}")
_METRIC = "[kmcdhnpμugM]?(?:m|g|l|s|v|a|w|wh|j|n|pa|hz|mol|bar|cal|b|eq|iu|u|ev|ω)"
_SPELLED = (
    "(?:kilo|centi|milli)?(?:met(?:er|re)|gram|lit(?:er|re))|sec|second|min|minute|h|hr|hour|d|day|week|month"
    "|yr|year|in|inch|inche|ft|feet|mi|mile|lb|pound|oz|t|ha|deg|degree|rad|percent|dollar|euro|count|point|unit"
)
_OTHER = "[°o]?[cfk]|°|deg ?[cf]|mmhg|mph|mpg|kph|bpm|rpm|ppm|ppb|psi|hp|cc|px|usd|eur|gbp|[%‰$€£¥]|1"
_FACTOR = re.compile(rf"(?:{_METRIC}|(?:{_SPELLED})s?|{_OTHER})(?:\^?[-−]?\d)?", re.IGNORECASE)


def is_bracketed(text: str) -> bool:
    return bool(_BRACKETED.fullmatch(text))


def is_unit(text: str) -> bool:
    """Anything in brackets, or a product of common units such as “kg/m²”."""
    text = unicodedata.normalize("NFKC", text)
    return is_bracketed(text) or all(map(_FACTOR.fullmatch, re.split("[/·*]", text)))
