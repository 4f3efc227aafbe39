"""`reedlight translate`: writes a language file with every line in it, to be filled in."""

import argparse
from pathlib import Path

from controller.cli.catalogues import all_parts
from controller.cli.options import add_data_dir, data_dir
from controller.plugins.registry import language_fault
from userfiles.disk import replace_file
from userfiles.errors import ReedlightError, printable
from userfiles.language_file import language_files, to_fill_in
from userfiles.languages import ENGLISH, Language, code_in, english

HEADING = """\
# Write each translation between the quotes under its line. What is left empty stays in English.
# Keep each {placeholder} as it is. 'reedlight check' on this file lists what is still to do.
"""


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("code", metavar="CODE", help="the language to translate into, such as de or pt-br")
    add("--from", dest="model", default=ENGLISH, metavar="CODE", help="the one to show above each line (en)")
    add("--out", type=Path, metavar="FILE", help="(default: words.CODE.toml in the data folder)")
    add_data_dir(parser)


def run(args: argparse.Namespace) -> int:
    folder = data_dir(args)
    language, model = Language(code_in(args.code), folder), Language(code_in(args.model), folder)
    home = language_files(folder).get(language, folder / f"words.{language}.toml")
    out: Path = args.out or home
    if out.exists():
        raise ReedlightError("this file is there already. For a fresh copy of it, give --out.", str(out))
    if fault := str(language.fault or "") or language_fault(model):
        raise ReedlightError(fault)
    out.parent.mkdir(parents=True, exist_ok=True)
    replace_file(out, HEADING + to_fill_in(_tables(language, model)))
    print(printable(f"Fill in {out}." if out == home else f"Fill in {out}, and save it as {home}."))
    print(f'Then choose it on the page, or write language = "{language}" in settings.toml.')
    return 0


def _tables(language: Language, model: Language) -> dict[str, dict[str, tuple[str, str]]]:
    tables: dict[str, dict[str, tuple[str, str]]] = {}
    for part, folders in all_parts().items():
        models = english(folders) | model.translation({part: folders})
        done = language.translation({part: folders})
        for key in models | done:
            section, _, name = key.partition(".")
            table = tables.setdefault(f"{part}.{section}" if part else section, {})
            table[name] = models.get(key, ""), done.get(key, "")
    return tables
