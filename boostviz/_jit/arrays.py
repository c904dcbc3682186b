"""Names for C-ordered arrays by type and number of axes. A kernel is compiled for exactly what they say."""

from typing import Annotated

import numpy as np

Floats = Annotated[np.ndarray, np.float64, 1]
Floats2 = Annotated[np.ndarray, np.float64, 2]
Floats3 = Annotated[np.ndarray, np.float64, 3]
Floats4 = Annotated[np.ndarray, np.float64, 4]
Ints = Annotated[np.ndarray, np.int64, 1]
Ints2 = Annotated[np.ndarray, np.int64, 2]
Bytes = Annotated[np.ndarray, np.uint8, 1]
Bytes2 = Annotated[np.ndarray, np.uint8, 2]
Bytes3 = Annotated[np.ndarray, np.uint8, 3]
Bytes4 = Annotated[np.ndarray, np.uint8, 4]
Shorts = Annotated[np.ndarray, np.uint16, 1]
Shorts2 = Annotated[np.ndarray, np.uint16, 2]
Unsigned = Annotated[np.ndarray, np.uint32, 1]
Unsigned2 = Annotated[np.ndarray, np.uint32, 2]
Signed2 = Annotated[np.ndarray, np.int32, 2]
Words3 = Annotated[np.ndarray, np.uint64, 3]
