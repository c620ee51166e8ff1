"""Making vaults on the disk and in zips, and importing them."""

from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from campaigns.models import Page
from campaigns.vaults.importing import import_vault
from campaigns.vaults.reading.files import open_vault


def zipped(files, name="Ashes.zip"):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for path, data in files.items():
            archive.writestr(path, data)
    file.name = name
    file.seek(0)
    return file


def write_files(folder, files):
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def import_path(seat, path, **how):
    with open_vault(path) as vault:
        return import_vault(seat, vault, **how)


def import_notes(seat, files, name="Ashes", **how):
    with TemporaryDirectory() as temporary:
        return import_path(seat, write_files(Path(temporary, name), files), **how)


def page_titled(seat, title):
    return Page.objects.get(table=seat.table_id, title=title, removed=False)


def texts_of(seat, title):
    page = page_titled(seat, title)
    return page.text, page.sealed.text


def hidden_titles(seat):
    pages = Page.objects.filter(table=seat.table_id, hidden=True, removed=False)
    return sorted(pages.values_list("title", flat=True))
