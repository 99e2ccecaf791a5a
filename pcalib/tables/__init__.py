"""Read a table as people really save it: `read_table("measurements.csv")`. Needs the `tables` extra."""

from pcalib.tables.errors import AmbiguousTableError, TableError
from pcalib.tables.files import parse_table, read_sheets, read_table
from pcalib.tables.sheet import Sheet
from pcalib.tables.table import Table

__all__ = ["AmbiguousTableError", "Sheet", "Table", "TableError", "parse_table", "read_sheets", "read_table"]
