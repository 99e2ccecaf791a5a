"""Times `read_table` beside pandas in CPU time, and measures its memory on the largest files."""

import io
import time
from collections.abc import Iterator
from functools import partial

import numpy as np
import pandas as pd

from benchmarks.timing import duration, megabytes, peak_memory, print_table, race
from pcalib.tables import parse_table


def make_frame(rows: int, columns: int = 20) -> pd.DataFrame:
    rng = np.random.default_rng(0)
    values = rng.normal(size=(rows, 3)) @ rng.normal(size=(3, columns)) + rng.normal(size=(rows, columns))
    return pd.DataFrame(values).add_prefix("x")


def as_file(frame: pd.DataFrame, kind: str = "csv") -> bytes:
    file = io.BytesIO()
    (frame.to_csv if kind == "csv" else frame.to_excel)(file, index=False)
    return file.getvalue()


def named(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.rename(index="sample {}".format).reset_index()


def files() -> Iterator[tuple[str, bytes]]:
    for rows in (500, 5_000, 100_000, 323_000):
        yield f"{rows:,} x 20 csv", as_file(make_frame(rows).round(4))
    yield "22,000 x 57 csv, named rows", as_file(named(make_frame(22_000, 57).round(4)))
    yield "889,000 x 6 csv, named rows", as_file(named(make_frame(889_000, 6).round(3)))
    ratings = make_frame(50_000, 10).round().clip(1, 5).astype(int)
    yield "50,000 x 10 csv, digits and a group", as_file(ratings.assign(group=["male", "female"] * 25_000))
    yield "60 x 5,000 csv", as_file(make_frame(60, 5_000).round(4))
    counts = np.random.default_rng(0).poisson(np.geomspace(0.5, 500, 20_000), (57, 20_000))
    yield "57 x 20,000 csv, counts", as_file(pd.DataFrame(counts).add_prefix("gene "))
    yield "100,000 x 4 csv", as_file(make_frame(100_000, 4).round(4))
    yield "20,000 x 20 csv, 17 digits", as_file(make_frame(20_000))
    for rows in (500, 5_000):
        yield f"{rows:,} x 20 xlsx", as_file(make_frame(rows).round(4), "xlsx")


def read_with_pandas(data: bytes) -> object:
    is_workbook = data.startswith(b"PK")
    return (
        pd.read_excel(io.BytesIO(data), engine="openpyxl") if is_workbook else pd.read_csv(io.BytesIO(data))
    )


def rows() -> Iterator[list[str]]:
    for name, data in files():
        rivals = partial(parse_table, data), partial(read_with_pandas, data)
        ours, theirs = race(*rivals, clock=time.process_time)
        memory = megabytes(len(data) + peak_memory(partial(parse_table, data))) if "csv" in name else ""
        yield [name, megabytes(len(data)), duration(ours), duration(theirs), f"{ours / theirs:.2f}", memory]


def main() -> None:
    header = ["Table", "Size", "read_table", "pandas", "Ours / theirs", "Peak memory, with the file"]
    print_table(header, rows(), "Reading a table")


if __name__ == "__main__":
    main()
