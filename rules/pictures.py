"""Converting an uploaded picture for storage."""

import subprocess
import sys
from typing import IO

from rules.engine.refusal import Refusal

TIMEOUT_SECONDS = 60
MAX_PICTURE_BYTES = 20 * 2**20
# Of all the pictures in a form that takes several.
MAX_BATCH_BYTES = 100 * 2**20
# The packaged program has no Python to run a script with. Given this flag, it is the decoder.
DECODER_FLAG = "--decode-picture"


def convert_upload(
    upload: IO[bytes], size: tuple[int, int], *, crop: bool, keep: bool = False
) -> bytes:
    """Return it as WebP. A subprocess decodes it, since that can be killed and frees memory."""
    from rules import picture_decoding  # Here, so that Pillow is not loaded until it is needed.

    upload.seek(0)
    decoder = [DECODER_FLAG] if getattr(sys, "frozen", False) else ["-P", picture_decoding.__file__]
    command = [sys.executable, *decoder, *map(str, size)]
    command.append("crop" if crop else "keep" if keep else "whole")
    try:
        done = subprocess.run(
            command, input=upload.read(), capture_output=True, timeout=TIMEOUT_SECONDS, check=False
        )
    except subprocess.TimeoutExpired as error:
        raise Refusal("That picture takes too long to read. Send a smaller copy.") from error
    if done.returncode == picture_decoding.TOO_LARGE:
        raise Refusal(
            "That picture is too large: the limit is 64 megapixels, and 65,000 pixels each way."
        )
    if done.returncode == picture_decoding.UNREADABLE:
        raise Refusal("That file is not a whole JPEG, PNG, WebP, GIF, AVIF or HEIC picture.")
    if done.returncode:
        raise Refusal("The server could not read that picture. Send a smaller copy, or a JPEG.")
    return done.stdout
