"""The scripts of ../shared/corpus, by what its manifest expects of them."""

import csv

from support import CORPUS


def labelled(*labels):
    with open(CORPUS / "MANIFEST.tsv", encoding="utf-8", newline="") as manifest:
        rows = csv.DictReader(manifest, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [CORPUS / row["path"] for row in rows if row["expect"] in labels]
