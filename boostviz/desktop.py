"""Make boostviz an application of the current user, which opens .boostviz files."""

import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from boostviz.errors import InputError
from boostviz.paths import bundled

_MIME_TYPE = "application/x-boostviz"


def launch_command() -> list[str]:
    if getattr(sys, "frozen", False):
        return [sys.executable]
    python = Path(sys.executable)
    python = python.with_name("pythonw.exe") if sys.platform == "win32" else python
    script = Path(__file__).parent.with_name("app.py")
    in_checkout = bundled("resources").parent == script.parent
    return [str(python), str(script)] if in_checkout else [str(python), "-m", "boostviz"]


def _exec_argument(text: str) -> str:
    """Quoted for a desktop entry, which escapes once inside quotes and once more as a string."""
    for reserved in '\\"`$':
        text = text.replace(reserved, "\\" + reserved)
    return '"' + text.replace("\\", "\\\\").replace("%", "%%") + '"'


def _install_on_linux() -> str:
    home = platformdirs.user_data_path()
    entry = bundled("resources", "boostviz.desktop").read_text("utf-8")
    files = {
        "applications/boostviz.desktop": entry.replace(
            "COMMAND", " ".join(map(_exec_argument, launch_command()))
        ).encode(),
        "mime/packages/boostviz.xml": bundled("resources", "boostviz.xml").read_bytes(),
        "icons/hicolor/256x256/apps/boostviz.png": bundled("resources", "boostviz.png").read_bytes(),
    }
    for name, content in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_bytes(content)
    for command in (
        ["update-mime-database", str(home / "mime")],
        ["update-desktop-database", str(home / "applications")],
        ["xdg-mime", "default", "boostviz.desktop", _MIME_TYPE],
    ):
        if shutil.which(command[0]):
            subprocess.run(command, check=False, capture_output=True)
    return (
        "boostviz is now among your applications, and opens .boostviz files. Its "
        f"entry is in {home / 'applications'}."
    )


def install_launcher() -> str:
    """Returns what was done, in words."""
    try:
        if sys.platform == "win32":
            import winreg

            command = subprocess.list2cmdline(launch_command()) + ' "%1"'
            for key, value in (
                (".boostviz", "boostviz.document"),
                (r"boostviz.document\shell\open\command", command),
            ):
                winreg.SetValue(winreg.HKEY_CURRENT_USER, rf"Software\Classes\{key}", winreg.REG_SZ, value)
            return "boostviz now opens .boostviz files."
        if sys.platform == "darwin":
            raise InputError(
                "On macOS, build boostviz.app and move it to Applications. It declares its file type itself."
            )
        return _install_on_linux()
    except OSError as error:
        raise InputError(f"Cannot add boostviz to your applications: {error}.") from None
