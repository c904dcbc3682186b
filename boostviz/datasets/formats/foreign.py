"""Binary formats that are not read. Each is refused by name, with the way to convert it."""

import re

from boostviz.errors import InputError

_PANDAS = 'In Python: pandas.{}(FILE).to_csv("table.csv", index=False).'
_R = 'In R: {}, "table.csv", row.names = FALSE).'
_UNPACK = "Unpack it, and open the table inside."

# How the file starts, what it is, and what to do.
_FORMATS = (
    (rb"RD[ABX][23]\n", "an RData file", _R.format("write.csv(get(load(FILE)[1])")),
    (rb"[XB]\n\0\0\0[\x02\x03]|A\n[23]\n\d{6}\n\d{6}\n", "an RDS file", _R.format("write.csv(readRDS(FILE)")),
    (
        rb"\x80[\x02-\x05][\x95c}\](\x8c)X]|\(dp[01]\n|\(lp[01]\n|c(copy_reg|numpy[.\w]*)\n_reconstruct",
        "a Python pickle, which could run code and is never opened",
        f"If you trust it, convert it. {_PANDAS.format('read_pickle')}",
    ),
    (rb"PAR1[\0-\x08\x15]", "a Parquet file", _PANDAS.format("read_parquet")),
    (rb"ARROW1\0|FEA1\0", "a Feather file", _PANDAS.format("read_feather")),
    (rb"\x89HDF\r\n", "an HDF5 file", "In Python, read its arrays with h5py and save them with numpy.savez."),
    (
        rb"CDF[\x01\x02\x05]",
        "a NetCDF file",
        "In Python, read it with xarray and save its data frame as CSV.",
    ),
    (rb"\$FL[23]@", "an SPSS file", _PANDAS.format("read_spss")),
    (rb"<stata_dta>|[\x6e-\x73][\x01\x02]\x01\0", "a Stata file", _PANDAS.format("read_stata")),
    (rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}LIB", "a SAS file", _PANDAS.format("read_sas")),
    (
        rb"SQLite format 3\0",
        "an SQLite database",
        'Run: sqlite3 -header -csv FILE "select * from TABLE" > table.csv.',
    ),
    (rb"\0\x01\0\0Standard (Jet|ACE)", "an Access database", "In Access, export the table as CSV."),
    (rb"Obj\x01", "an Avro file", "Save its records as CSV."),
    (rb"%PDF-\d", "a PDF document", "Copy the table's rows and paste them, or save them as CSV."),
    (rb"7z\xbc\xaf\x27\x1c", "a 7z archive", _UNPACK),
    (rb"Rar!\x1a\x07", "a rar archive", _UNPACK),
    (rb".{257}ustar( {2})?\0", "a tar archive", _UNPACK),
    (rb"\x28\xb5\x2f\xfd", "a Zstandard archive", _UNPACK),
    (rb"\x1f\x9d[\x89-\x90]", "a Unix .Z archive", _UNPACK),
)


def refuse_foreign(name: str, data: bytes) -> None:
    for start, what, advice in _FORMATS:
        if re.match(start, data, re.DOTALL):
            raise InputError(f"“{name}” is {what}. {advice}")
