"""Static file storage that bundles, minifies, hashes and compresses in `collectstatic`."""

import re
from pathlib import Path
from typing import Any

from rcssmin import cssmin
from rjsmin import jsmin
from whitenoise.storage import CompressedManifestStaticFilesStorage

CSS_IMPORT = re.compile(r'@import "([\w./-]+\.css)";')


class HashedStaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Our scripts import each other, and those names need their hashes too.
    support_js_module_import_aggregation = True

    def post_process(self, paths: dict[str, Any], **options: Any) -> Any:
        for name, (storage, path) in paths.items():
            source = Path(storage.path(path))
            if Path(name).parts[0] in ("css", "js"):
                is_script = source.suffix == ".js"
                small = jsmin(_text(source)) if is_script else cssmin(_inline_imports(source))
                Path(self.path(name)).write_text(small, encoding="utf-8")
                paths[name] = self, name
        return super().post_process(paths, **options)


def _inline_imports(styles: Path) -> str:
    """Small files compress much better as one."""
    # Relative url()s are not rewritten, so an imported file must be as deep as its importer.
    return CSS_IMPORT.sub(lambda found: _inline_imports(styles.parent / found[1]), _text(styles))


def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8")
