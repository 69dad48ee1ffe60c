# PyInstaller's recipe, for all three systems. Run it through build.py.
import shutil
import sys
from pathlib import Path

sys.path.insert(0, SPECPATH)

import contents
import icons
import notices
from common import ROOT, VERSION

WINDOWS, MACOS = sys.platform == "win32", sys.platform == "darwin"
ICONS = icons.draw_all(Path(workpath, "icons"))
LICENCES = Path(workpath, "licences")

found = Analysis(
    [str(ROOT / "tunisgui/__main__.py")],
    pathex=[str(ROOT)],
    hiddenimports=contents.own_modules(),
    excludes=contents.UNWANTED_MODULES,
    module_collection_mode=dict.fromkeys(contents.LOOSE_ON_WINDOWS if WINDOWS else (), "pyc"),
    datas=[(str(ROOT / name), f"tunisgui/_bundled/{name}") for name in ("maps", "resources")],
)
binaries, datas = contents.trimmed(found.binaries, found.datas)
notices.gather(LICENCES, [*found.pure, *binaries, *datas])
modules = PYZ(found.pure)


def program(name, console):
    return EXE(
        modules,
        found.scripts,
        # Accents in a folder's name must survive an empty environment.
        [("X utf8", None, "OPTION")],
        name=name,
        console=console,
        exclude_binaries=True,
        upx=False,
        icon=str(ICONS / "tunisgui.ico") if WINDOWS else None,
        version=contents.windows_version() if WINDOWS else None,
    )


programs = [program("tunisgui", console=not (WINDOWS or MACOS))]
if WINDOWS:
    programs.append(program("console", console=True))
folder = COLLECT(*programs, binaries, datas, name="tunisgui", upx=False)
bundle = Path(DISTPATH, "tunisgui")

if WINDOWS:
    # A prompt prefers .com to .exe, so a typed "tunisgui" prints, and a double click has no console.
    (bundle / "console.exe").rename(bundle / "tunisgui.com")
elif not MACOS:
    contents.strip(bundle)
shutil.copytree(LICENCES, bundle / "licences")
shutil.copy(ROOT / "docs/installing.md", bundle / "README.txt")

if MACOS:  # Untried: no Mac has built or run this.
    BUNDLE(
        folder,
        [(f"licences/{file.name}", str(file), "DATA") for file in LICENCES.iterdir()],
        name="tunisgui.app",
        icon=str(ICONS / "tunisgui.icns"),
        bundle_identifier="invalid.tunisgui",
        version=VERSION,
        info_plist={
            "NSHighResolutionCapable": True,
            "LSApplicationCategoryType": "public.app-category.board-games",
            "LSEnvironment": {"TUNISGUI_NO_TERMINAL": "1"},
        },
    )
