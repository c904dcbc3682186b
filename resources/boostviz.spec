# PyInstaller recipe for a self-contained folder: pyinstaller resources/boostviz.spec
import runpy
import subprocess
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

root = Path(SPECPATH).parent
version = runpy.run_path(str(root / "boostviz/version.py"))["__version__"]
icon = str(root / "resources/boostviz.png") if sys.platform != "linux" else None

UNUSED_QT = "Qml Quick QuickWidgets Network Pdf Designer Help Sql UiTools Xml Concurrent PrintSupport".split()
UNUSED_MODULES = "IPython hypothesis lightgbm matplotlib mypy pandas pytest setuptools sklearn tkinter xgboost yaml".split()
# The GTK theme plug-in alone would bring all of GTK. The portal plug-in gives native dialogs and the dark mode.
UNUSED_FILES = (
    *(f"Qt6{name}" for name in ("Qml", "Quick", "Pdf", "VirtualKeyboard", "EglFS", "EglFs", "Network")),
    *"libqgtk3 libgtk-3 libgdk libcairo libpango libatk libepoxy libharfbuzz libglycin".split(),
    *"libqpdf libqvnc libqeglfs libqlinuxfb egldeviceintegrations opengl32sw _avif libavif".split(),
    "translations",
)

analysis = Analysis(
    [str(root / "app.py")],
    pathex=[str(root)],
    datas=[(str(root / folder), f"boostviz/{folder}") for folder in ("data", "resources")]
    + [(str(root / "LICENSE"), ".")]
    + collect_data_files("chardet"),
    hiddenimports=collect_submodules("chardet"),
    excludes=[*UNUSED_MODULES, *(f"PySide6.Qt{name}" for name in UNUSED_QT)],
    # numba keys its cache on source files. Without them it would compile again for each launch folder.
    module_collection_mode={"boostviz": "py"},
)
binaries, datas = (
    [entry for entry in entries if not any(name in entry[0] for name in UNUSED_FILES)]
    for entries in (analysis.binaries, analysis.datas)
)

details = None
if sys.platform == "win32":
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, version.split(".")), 0)
    texts = [info.StringStruct(*pair) for pair in (("ProductName", "boostviz"), ("ProductVersion", version))]
    details = info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([info.StringTable("040904B0", texts)])]
    )

program = EXE(
    PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name="boostviz", console=False, icon=icon, version=details
)
folder = COLLECT(program, binaries, datas, name="boostviz")

if sys.platform == "linux":
    # Only these: stripping breaks the libraries that wheels have patched, such as numpy's.
    for pattern in ("libllvmlite.so", "libpython3*", "lib-dynload/*.so", "*__mypyc*.so"):
        for library in Path(DISTPATH, "boostviz").rglob(pattern):
            subprocess.run(["strip", "--strip-unneeded", library], check=True)

if sys.platform == "darwin":
    document = {"CFBundleTypeName": "boostviz document", "CFBundleTypeExtensions": ["boostviz"], "CFBundleTypeRole": "Editor"}
    BUNDLE(folder, name="boostviz.app", icon=icon, version=version, info_plist={"CFBundleDocumentTypes": [document]})
