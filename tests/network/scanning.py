"""Reading a QR code as a phone's camera would, with zbar."""

import io
import subprocess

from PIL import Image

# Each character is two modules, one above the other. Ink is light on a dark terminal.
BLOCKS = {" ": (0, 0), "▀": (255, 0), "▄": (0, 255), "█": (255, 255)}


def scan(png):
    command = ["zbarimg", "--quiet", "--raw", "--nodbus", "png:-"]
    return subprocess.check_output(command, input=png).decode().strip()


def scan_terminal(printed):
    lines = [line for line in printed.splitlines() if line and set(line) <= set(BLOCKS)]
    modules = bytes(BLOCKS[each][half] for line in lines for half in (0, 1) for each in line)
    image = Image.frombytes("L", (len(lines[0]), 2 * len(lines)), modules)
    png = io.BytesIO()
    image.resize((8 * image.width, 8 * image.height), Image.Resampling.NEAREST).save(png, "PNG")
    return scan(png.getvalue())
