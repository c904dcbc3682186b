"""What to say about the predictions for a new file."""

from boostviz.explain.wording import count_of, percent


def prediction_notes(mistakes: int, labelled: int) -> list[str]:
    """`labelled` counts the rows that came with a label of their own."""
    if not labelled:
        return []
    return [
        f"The error is {percent(mistakes / labelled)} on the {count_of(labelled, 'row')} with a known label."
    ]
