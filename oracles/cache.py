"""Where iseldiff keeps what it can fetch or measure again."""

from __future__ import annotations

import os
from pathlib import Path

import platformdirs


def cache_folder() -> Path:
    return Path(os.environ.get("ISELDIFF_CACHE") or platformdirs.user_cache_dir("iseldiff"))
