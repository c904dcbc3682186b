# PyInstaller recipe for a self-contained folder: pyinstaller resources/boostviz.spec
import os
import runpy
import subprocess
import sys
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

root = Path(SPECPATH).parent
sys.path.insert(0, str(root))
from boostviz._jit import cache, portable

version = runpy.run_path(str(root / "boostviz/version.py"))["__version__"]
icon = str(root / "resources/boostviz.png") if sys.platform != "linux" else None

UNUSED_QT = "Qml Quick QuickWidgets Network Pdf Designer Help Sql UiTools Xml Concurrent PrintSupport".split()
UNUSED_MODULES = (
    *"IPython hypothesis lightgbm matplotlib mypy narwhals pandas pytest setuptools sklearn tkinter xgboost yaml".split(),
    # Nothing uses the network, and hashlib has its own SHA-256, so OpenSSL can go.
    *"ssl _ssl _hashlib readline PIL._avif PIL._imagingcms PIL._imagingft PIL._imagingtk".split(),
    *(f"numba.np.ufunc.{pool}" for pool in ("omppool", "tbbpool")),
    # Only scipy's io, sparse and ndimage are used. The rest would bring a second OpenBLAS.
    *(f"scipy.{name}" for name in "fft integrate interpolate linalg optimize signal spatial special stats".split()),
    *"scipy.sparse.csgraph scipy.sparse.linalg scipy.io._fast_matrix_market._fmm_core".split(),
)
# The GTK theme plug-in alone would bring all of GTK. The portal plug-in gives native dialogs and the dark mode.
UNUSED_FILES = (
    *(f"Qt6{name}" for name in ("Qml", "Quick", "Pdf", "VirtualKeyboard", "EglFS", "EglFs", "Network")),
    *"libqgtk3 qpdf libqvnc libqeglfs libqlinuxfb libqminimal libqvkkhr libqevdev qtuiotouch".split(),
    *"egldeviceintegrations opengl32sw libavif libscipy_openblas- translations peegee".split(),
    # Pillow reads users' pictures.
    *"qtiff qwebp qtga qwbmp".split(),
)


def compiled_kernels():
    """Every kernel, for the portable level, and what the bundle needs to work out their folder's name."""
    folder = Path(workpath, "kernels")
    target = {"NUMBA_CPU_NAME": portable.LEVEL, "NUMBA_CPU_FEATURES": "", "NUMBA_DISABLE_INTEL_SVML": "1"}
    places = {"NUMBA_CACHE_DIR": str(folder), "PYTHONPATH": str(root)}
    subprocess.run([sys.executable, root / "scripts/compile_kernels.py"], env=os.environ | target | places, check=True)
    return [
        (str(folder / cache.key()), str(cache.SHIPPED.relative_to(root) / cache.key())),
        *((str(path), str(path.parent.relative_to(root))) for path in cache.sources()),
        *(entry for name in cache.COMPILER_PACKAGES for entry in copy_metadata(name)),
    ]


def without_orphans(binaries):
    """Drop the Linux system libraries that only a dropped plug-in needed."""
    system = {name: path for name, path, _ in binaries if "/" not in name and name.startswith("lib")}
    waiting = [path for name, path, _ in binaries if name not in system or name.startswith("libpython")]
    orphans = {name for name, path in system.items() if path not in waiting}
    for path in waiting:
        needed = orphans & {Path(name).name for name, _ in get_imports(path)}
        orphans -= needed
        waiting += [system[name] for name in needed]
    return [entry for entry in binaries if entry[0] not in orphans]


analysis = Analysis(
    [str(root / "app.py")],
    pathex=[str(root)],
    datas=[(str(root / folder), f"boostviz/{folder}") for folder in ("data", "resources")]
    + [(str(root / "LICENSE"), ".")]
    + collect_data_files("chardet")
    + compiled_kernels(),
    hiddenimports=collect_submodules("chardet") + collect_submodules("boostviz.engine"),
    excludes=[*UNUSED_MODULES, *(f"PySide6.Qt{name}" for name in UNUSED_QT)],
    runtime_hooks=[str(root / "scripts/bundle_hook.py")],
)
binaries, datas = (
    [entry for entry in entries if not any(name in entry[0] for name in UNUSED_FILES)]
    for entries in (analysis.binaries, analysis.datas)
)
if sys.platform == "linux":
    binaries = without_orphans(binaries)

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
