"""The image files in a folder or a zip, and what their paths say about them."""

import re
import zipfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path, PurePosixPath

from boostviz import limits
from boostviz.datasets.files import read_bytes
from boostviz.datasets.images.pictures import SUFFIXES
from boostviz.errors import InputError
from boostviz.task import Task

Member = PurePosixPath  # from the top of the folder or zip
Read = Callable[[Member], bytes]

_NUMBERED = re.compile(r"(.+?)[_. -]\(?\d+\)?")
_TRAINING = re.compile(r"(?<![a-zA-Z])train|Train|TRAIN")
_TEST = re.compile(r"(?<![a-zA-Z])test|Test|TEST")
_VALIDATION = re.compile(r"(?i)(.*[_ -])?val(id(ation)?)?([_ -].*)?")


@contextmanager
def opened(path: Path, task: Task) -> Iterator[tuple[list[Member], Read]]:
    """Every file that is not hidden, and the way to read one. A zip is never unpacked to disk."""
    if path.is_dir():
        yield folder_members(path, task), lambda member: read_bytes(path / member)
        return
    with _zip_faults(path):
        archive = zipfile.ZipFile(path)
    with archive:
        entries = {
            Member(entry.filename.replace("\\", "/")): entry
            for entry in archive.infolist()
            if not entry.filename.endswith(("/", "\\"))
        }
        unpacked = sum(entry.file_size for entry in entries.values())
        limits.enforce(unpacked, limits.FILE_BYTES, f"unpacked bytes in “{path.name}”")

        def read(member: Member) -> bytes:
            with _zip_faults(path):
                return archive.read(entries[member])

        yield sorted(member for member in entries if not any(map(_is_hidden, member.parts))), read


@contextmanager
def _zip_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Each method of compression has faults of its own.
        raise InputError(f"“{path.name}” is not a readable zip file ({error}).") from None


def _is_hidden(name: str) -> bool:
    return name.startswith((".", "__"))


def folder_members(path: Path, task: Task) -> list[Member]:
    members: list[Member] = []
    for top in path.glob("[!.]*"):
        for file in top.rglob("*") if top.is_dir() else [top]:
            task.check()
            member = Member(file.relative_to(path).as_posix())
            if not any(map(_is_hidden, member.parts)) and file.is_file():
                members.append(member)
                limits.enforce(len(members), limits.IMAGE_FILES, f"files in “{path.name}”")
    return sorted(members)


def hidden_files(path: Path) -> list[Member]:
    """Those at the top of a folder, where their owner may see them."""
    return [Member(file.name) for file in path.glob(".*") if file.is_file()]


def is_bitmap(member: Member) -> bool:
    return member.suffix.lower() == ".txt" and member.stem[-1:].isdigit()


def image_members(members: list[Member]) -> list[Member]:
    """The pictures or the text bitmaps, whichever there are more of: the others are notes or previews."""
    pictures = [member for member in members if member.suffix.lower() in SUFFIXES]
    return max(pictures, list(filter(is_bitmap, members)), key=len)


def branches(members: list[Member]) -> dict[str, list[Member]]:
    """The members by subfolder, at the first level that has several. Files above that level are left out."""
    for level in range(max(len(member.parts) for member in members) - 1):
        found: dict[str, list[Member]] = {}
        for member in members:
            if len(member.parts) > level + 1:
                found.setdefault(member.parts[level], []).append(member)
        if len(found) > 1:
            return found
    return {}


def split(members: list[Member]) -> tuple[list[Member], list[Member]]:
    """For training and for testing."""
    folders = branches(members)
    training = next(filter(_TRAINING.search, folders), None)
    test = next(filter(_TEST.search, folders), None) or next(filter(_VALIDATION.fullmatch, folders), None)
    if training and test and training != test:
        return folders[training], folders[test]
    return members, []


def class_in_name(member: Member) -> str | None:
    match = _NUMBERED.fullmatch(member.stem)
    return match[1] if match else None


def classes(members: list[Member]) -> dict[Member, str] | None:
    """By subfolder, or else by names such as 7_12.txt."""
    if folders := branches(members):
        return {member: name for name, inside in folders.items() for member in inside}
    named = {member: name for member in members if (name := class_in_name(member))}
    if len(named) == len(members):
        return named
    if len(set(named.values())) > 1 and 2 * len(named) > len(members):
        odd = next(member for member in members if member not in named)
        raise InputError(f"“{odd}” is not named CLASS_NUMBER, as the other images are.")
    return None
