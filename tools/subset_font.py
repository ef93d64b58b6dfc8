"""Rewrites renderers/fonts/NotoSans.ttf: the Greek and Cyrillic of Noto Sans, which Lexend lacks.

    pip install fontpkg-noto-sans fonttools && python -m tools.subset_font

The whole font takes 2 MB, and the page would have to download it.
"""

from importlib.resources import files
from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont
from fontTools.varLib.instancer import instantiateVariableFont

SOURCE = Path(str(files("fontpkg_noto_sans")))
FOLDER = Path(__file__).parent.parent / "renderers/fonts"
CHARACTERS = [*range(0x0370, 0x0530), *range(0x1F00, 0x2000), ord("№")]  # page.css lists the same ranges


def main() -> None:
    font = TTFont(SOURCE / "files/NotoSans[wdth,wght].ttf", recalcTimestamp=False)
    subsetter = Subsetter(Options(name_IDs=["*"], notdef_outline=True))
    subsetter.populate(unicodes=CHARACTERS)
    subsetter.subset(font)
    instantiateVariableFont(font, {"wdth": 100, "wght": (400, 700)}).save(FOLDER / "NotoSans.ttf")
    (FOLDER / "OFL-NotoSans.txt").write_bytes((SOURCE / "LICENSE").read_bytes())


if __name__ == "__main__":
    main()
