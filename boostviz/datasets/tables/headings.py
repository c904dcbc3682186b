"""What a column's heading suggests about the label."""

import re

from boostviz.datasets.tables.cells import name_key

_SURE_LABEL = re.compile(r"(class|label|target)(es|s)?(name|label|id)?")
_LIKELY_LABEL = re.compile(
    r"yc|species|variety|diagnosis|outcome|survived|quality|grade|result|response|churn(ed)?|default|"
    r"approved|play(tennis|golf)?|decision|spam|fraud|exited|purchased|income|buys?|bought|sold|digit|"
    r"klasse|classe|clase|类别|标签"
)
_AMOUNT = re.compile(
    r"(sale|selling|house)?price|(median)?housevalue|medv|charges|cost|salary|sales|mpg|progression|response"
)
_TRAIT = re.compile(r"year|month|day|week|age|sex|gender|fold|split|set")
_RECODED = (
    r"(is|log|ln|log1p|log10)?{}(s|id|idx|index|code|coded|encoded|enc|num|name|text|str|copy|log|\(\d+\))?"
)


def says_label(heading: str) -> bool:
    return bool(_SURE_LABEL.fullmatch(name_key(heading)))


def hints_at_label(heading: str) -> bool:
    return bool(_LIKELY_LABEL.fullmatch(name_key(heading)))


def names_amount(heading: str) -> bool:
    return bool(_AMOUNT.fullmatch(name_key(heading)))


def names_trait(heading: str) -> bool:
    """Such columns have few values, but are seldom what is to be predicted."""
    return bool(_TRAIT.fullmatch(name_key(heading)))


def are_akin(one: str, other: str) -> bool:
    """Whether one heading is the other's in another coding, as “species_id” is of “species”."""
    short, long = sorted((name_key(one), name_key(other)), key=len)
    return bool(short and re.fullmatch(_RECODED.format(re.escape(short)), long))
