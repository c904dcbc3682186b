"""What one cell's text means: a number, a missing value, or the name of a class or category."""

import math
import re
import unicodedata
from decimal import Context, Decimal

from boostviz.errors import InputError

USUAL_MISSING = ("NA", "N/A", "NaN", "null", "?", "#N/A", "<NA>", "#NULL!", "\\N")
_MISSING = frozenset(["", *map(str.lower, USUAL_MISSING)])
# These can be real classes, so they mean "missing" only among numbers.
_MISSING_NUMBER = _MISSING | {
    "-",
    "--",
    "—",
    ".",
    "..",
    "none",
    "missing",
    "nil",
    "n.a.",
    "n.d.",
    "k.a.",
    "unknown",
}

_GROUPS = {".": ", '’\u00a0\u202f", ",": ". '’\u00a0\u202f"}
_NUMBER = {
    mark: re.compile(
        rf"[+-]?(?:(?:[1-9]\d{{0,2}}(?:[{groups}]\d{{3}})+|\d+)(?:[{mark}]\d*)?|[{mark}]\d+)(?:[eE][+-]?\d+)?"
    )
    for mark, groups in _GROUPS.items()
}
_PLAIN = {mark: str.maketrans({mark: ".", **dict.fromkeys(groups)}) for mark, groups in _GROUPS.items()}
_UNIT = re.compile(r"([+-]?)\s?([$€£¥]?)\s?(.*?)\s?([%$€£¥]?)")
# East Asian keyboards type full-width digits and signs, and word processors make dashes of a minus.
_NARROW = str.maketrans(
    {
        "−": "-",
        "–": "-",
        "￥": "¥",
        "￡": "£",
        **{chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)},
    }
)
_INVISIBLE = re.compile("[\x00\u200b\ufeff]")


class UnclearMark(InputError):
    """A number such as “1,200”, where nothing tells how it is meant."""

    def __init__(self, cell: str, advice: str, where: str = "") -> None:
        super().__init__(f"{where}“{cell}” could have a decimal mark or a thousands separator. {advice}")
        self.cell = cell


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def is_missing(text: str, among_numbers: bool = False) -> bool:
    return narrow(text).lower() in (_MISSING_NUMBER if among_numbers else _MISSING)


def plain_number(text: str, decimal: str) -> str:
    """A number's text with a decimal point and no thousands separators."""
    return narrow(text).translate(_PLAIN[decimal])


def narrow(text: str) -> str:
    """Trimmed, and with the digits and signs of ASCII."""
    return (text if text.isascii() else text.translate(_NARROW)).strip()


def parse_number(text: str, decimal: str) -> float | None:
    """A finite number, with or without thousands separators."""
    text = narrow(text)
    if not _NUMBER[decimal].fullmatch(text):
        return None
    value = float(text.translate(_PLAIN[decimal]))
    return value if math.isfinite(value) else None


def split_unit(text: str) -> tuple[str, str]:
    """“$1,200” gives (“1,200”, “$”) and “12%” gives (“12”, “%”)."""
    match = _UNIT.fullmatch(narrow(text))
    return (match[1] + match[3], match[2] + match[4]) if match else (text, "")


def possible_marks(text: str) -> str:
    """The decimal marks under which the text is a number."""
    return "".join(mark for mark in ".," if parse_number(split_unit(text)[0], mark) is not None)


def looks_numeric(text: str) -> bool:
    return bool(possible_marks(text))


def number_text(value: float) -> str:
    return str(int(value)) if value.is_integer() and abs(value) < 1e16 else repr(value)


def _exact(text: str) -> Decimal:
    return Context(prec=len(text), traps=[]).create_decimal(plain_number(text, "."))


def number_name(text: str) -> str:
    """A number as a class or category. It keeps every digit, since long codes can round to one float
    and version 3.10 is not 3.1. Any other text comes back as it is.
    """
    if parse_number(text, ".") is None:
        return text
    exact = _exact(text)
    if exact == int(exact):
        return str(int(exact))
    if "e" in text.lower():  # Only programs write these, and their zeros are padding.
        exact = exact.normalize(Context(prec=len(text)))
    return f"{exact:g}"


def class_key(text: str, match_case: bool = False) -> str:
    """Two spellings with the same key are one class or category."""
    text = tidy(unicodedata.normalize("NFKC", text))
    if parse_number(text, ".") is not None:
        return number_name(text)
    text = text.removesuffix(".") or text
    return text if match_case else text.casefold()


def name_key(name: str) -> str:
    """Two column names with the same key match across files."""
    return re.sub(r"^#(?=.)|[\s_.]+", "", unicodedata.normalize("NFKC", name).casefold())


def class_order(name: str) -> tuple[int, Decimal, str]:
    """Numbers by value, then words, with those that mean "positive" last."""
    if parse_number(name, ".") is not None:
        return 0, _exact(name), name
    return 2 if name.casefold() in ("+", "ja", "oui") else 1, Decimal(0), name.casefold() + name
