"""Result cards as pictures. Each function is safe to call from several threads at once."""

from renderers.results.stats import stats_png
from renderers.results.table import table_png

__all__ = ["stats_png", "table_png"]
