"""Prints the licence of every crate that the programs hold: licences.py TARGET"""

import json
import subprocess
import sys
from pathlib import Path

NAMES = ("licen", "copying", "copyright", "notice", "ofl", "ufl", "unlicense")


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], text=True)


def notices(folder: Path) -> list[str]:
    """Fonts and C++ sources bring licences of their own, in folders of the crate."""
    files = (it for it in folder.rglob("*") if it.name.lower().startswith(NAMES))
    texts = (it for it in files if it.is_file() and it.suffix not in (".rs", ".py"))
    return [it.read_text(errors="replace").strip() for it in sorted(texts)]


def main(target: str) -> None:
    options = ["--workspace", "--edges=normal,build", "--prefix=none"]
    tree = cargo("tree", "--target", target, *options).splitlines()
    used = {tuple(line.split()[:2]) for line in tree}
    metadata = cargo("metadata", "--format-version=1", "--filter-platform", target)
    holders: dict[str, list[str]] = {}
    for crate in json.loads(metadata)["packages"]:
        if crate["source"] and (crate["name"], "v" + crate["version"]) in used:
            name = f"{crate['name']} {crate['version']}"
            print(f"{name}: {crate['license']}. {', '.join(crate['authors'])}")
            for text in notices(Path(crate["manifest_path"]).parent):
                holders.setdefault(text, []).append(name)
    for text, names in holders.items():
        print(f"\n{'=' * 78}\n{', '.join(names)}\n\n{text}")


main(sys.argv[1])
