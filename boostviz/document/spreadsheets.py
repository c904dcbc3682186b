"""Keep users' text from being run by the spreadsheet that opens a file of ours."""

from boostviz.datasets.tables.cells import looks_numeric


def spreadsheet_cell(text: str) -> str:
    """With an apostrophe before anything that a spreadsheet would run as a formula."""
    start = text.lstrip(" ")
    risky = len(start) > 1 and start.startswith(("=", "+", "-", "@", "\t", "\r")) and not looks_numeric(start)
    return f"'{text}" if risky else text
