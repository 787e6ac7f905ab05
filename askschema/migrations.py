"""Bring what an earlier release wrote up to today's format, as it is read. The files stay as they are."""

from typing import Any


def upgraded_store(about: dict[str, Any]) -> dict[str, Any]:
    """What a store says about itself. Format 1 has no variants, ranges, dated hours or lifetimes."""
    if about["format"] == 1:
        nothing: dict[str, Any] = {"varying": {}, "with_rare_parts": [], "with_sold_out": [], "last_lapse": {}}
        return about | {"format": 2, "contents": nothing}
    return about
