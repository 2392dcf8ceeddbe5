"""List what the catalogues lack, or bring them up to date with the source."""

import argparse
import sys

from bot.i18n import ENGLISH, LANGUAGES, LOCALES
from tests.bot.catalogue.files import Catalogue


def main(arguments=None, folder=LOCALES):
    parser = argparse.ArgumentParser(prog="python -m tests.bot.catalogue", description=__doc__)
    parser.add_argument("action", choices=("missing", "update"))
    parser.add_argument("codes", nargs="*", metavar="CODE", help="such as de or pt-BR; by default, all")
    asked, lacking = parser.parse_args(arguments), 0
    for code in asked.codes or [code for code in LANGUAGES if code != ENGLISH]:
        catalogue = Catalogue.read(code, folder)
        missing = catalogue.missing()
        print(f"{code}: {len(missing)} missing")
        if asked.action == "update":
            catalogue.write(folder)
            continue
        lacking += len(missing)
        for sense, english in missing:
            print(f"  {english!r}" + (f" ({sense})" if sense else ""))
    return 1 if lacking else 0


if __name__ == "__main__":
    sys.exit(main())
