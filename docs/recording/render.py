"""Turns the text of `tmux capture-pane -e -N -p` into a picture. Needs Pillow and DejaVu Sans Mono."""

import re
import unicodedata

from PIL import Image, ImageDraw, ImageFont

XTERM = "000000 cd0000 00cd00 cdcd00 0000ee cd00cd 00cdcd e5e5e5 7f7f7f ff0000 00ff00 ffff00 5c5cff ff00ff 00ffff ffffff".split()
DARK = (228, 231, 236), (20, 22, 28)
LIGHT = (28, 32, 40), (255, 255, 255)
SHADES = {"░": 0.25, "▒": 0.5, "▓": 0.75}
# The part of its cell that each block covers: left, top, right, bottom.
BLOCKS = {"▀": (0, 0, 1, 0.5), "▐": (0.5, 0, 1, 1)}
BLOCKS |= {chr(0x2580 + k): (0, 1 - k / 8, 1, 1) for k in range(1, 9)}
BLOCKS |= {chr(0x2590 - k): (0, 0, k / 8, 1) for k in range(1, 8)}


def indexed(n):
    if n < 16:
        return tuple(bytes.fromhex(XTERM[n]))
    if n >= 232:
        return (8 + 10 * (n - 232),) * 3
    return tuple(level and 55 + 40 * level for level in ((n - 16) // 36, (n - 16) // 6 % 6, (n - 16) % 6))


def apply_sgr(pen, parameters):
    codes = iter(int(code or 0) for code in re.split("[;:]", parameters))
    for code in codes:
        side = "fg" if code // 10 in (3, 9) else "bg"
        if code == 0:
            pen.clear()
        elif code in (1, 22):
            pen["bold"] = code == 1
        elif code in (7, 27):
            pen["reverse"] = code == 7
        elif code in (38, 48):
            pen[side] = indexed(next(codes)) if next(codes) == 5 else (next(codes), next(codes), next(codes))
        elif code in (39, 49):
            pen.pop(side, None)
        elif code >= 30:
            pen[side] = indexed(code % 10 + (8 if code >= 90 else 0))


def cells(text):
    """Yields (column, row, character, pen)."""
    pen = {}
    for row, line in enumerate(text.split("\n")):
        column = 0
        for parameters, character in re.findall(r"\x1b\[([0-9;:]*)m|(.)", line):
            if not character:
                apply_sgr(pen, parameters)
                continue
            column -= bool(unicodedata.combining(character))
            yield column, row, character, pen
            column += 2 if unicodedata.east_asian_width(character) in "WF" else 1


def render(text, columns, rows, light=False):
    width, height, margin = 9, 18, 12
    fonts = [ImageFont.truetype(name, 15) for name in ("DejaVuSansMono.ttf", "DejaVuSansMono-Bold.ttf")]
    ink, paper = LIGHT if light else DARK
    image = Image.new("RGB", (columns * width + 2 * margin, rows * height + 2 * margin), paper)
    canvas = ImageDraw.Draw(image)
    for column, row, character, pen in cells(text):
        x, y = margin + column * width, margin + row * height
        fg, bg = pen.get("fg", ink), pen.get("bg", paper)
        if pen.get("reverse"):
            fg, bg = bg, fg

        def fill(colour, left=0, top=0, right=1, bottom=1):
            canvas.rectangle([x + left * width, y + top * height, x + max(right * width - 1, left * width), y + bottom * height - 1], colour)

        if bg != paper:
            fill(bg)
        if character in SHADES:
            fill(tuple(round(b + (f - b) * SHADES[character]) for f, b in zip(fg, bg)))
        elif character in BLOCKS:
            fill(fg, *BLOCKS[character])
        elif 0x2800 <= ord(character) <= 0x28FF:  # braille, which the font lacks
            for bit, (across, down) in enumerate([(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)]):
                if ord(character) >> bit & 1:
                    fill(fg, across / 2 + 0.1, down / 4 + 0.05, across / 2 + 0.4, down / 4 + 0.2)
        else:
            canvas.text((x, y), character, fg, fonts[pen.get("bold", False)])
    return image
