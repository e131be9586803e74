"""Draws speed-ups as bars on a logarithmic axis, so that a loss shows as plainly as a win."""

from __future__ import annotations

import math

LABELS, PER_DOUBLING, ROW, TOP = 170, 90, 20, 44


def draw(speed_ups: dict[str, float]) -> str:
    lowest = min(-1, math.floor(math.log2(min(speed_ups.values()))))
    highest = math.ceil(math.log2(max(*speed_ups.values(), 2)))
    bottom = TOP + ROW * len(speed_ups)

    def x(ratio: float) -> float:
        return LABELS + PER_DOUBLING * (math.log2(ratio) - lowest)

    def text(left: float, baseline: float, words: str, anchor: str = "start") -> str:
        return f'<text x="{left:.0f}" y="{baseline:.0f}" text-anchor="{anchor}">{words}</text>'

    width = x(2.0**highest) + 50
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.0f} {bottom + 10}" width="{width:.0f}"'
        ' font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
        text(width / 2, 16, "Weft's speed over the tuned SuiteSparse:GraphBLAS's", "middle"),
    ]
    for power in range(lowest, highest + 1):
        line = x(2.0**power)
        parts.append(f'<path d="M{line:.0f} {TOP - 4}V{bottom}" stroke="{"#ddd" if power else "black"}"/>')
        parts.append(text(line, TOP - 8, f"{2.0**power:g}×", "middle"))
    for k, (name, ratio) in enumerate(sorted(speed_ups.items(), key=lambda item: -item[1])):
        top, (left, right) = TOP + ROW * k, sorted((x(1), x(ratio)))
        colour = "#2b6cb0" if ratio >= 1 else "#c53030"
        parts.append(f'<rect x="{left:.1f}" y="{top + 3}" width="{right - left:.1f}" height="14" fill="{colour}"/>')
        parts += [text(LABELS - 8, top + 14, name, "end"), text(right + 4, top + 14, f"{ratio:.2f}")]
    return "\n".join([*parts, "</svg>\n"])
