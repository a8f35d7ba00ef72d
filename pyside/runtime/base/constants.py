"""R's built-in constants."""

import calendar
import string
import sys

import numpy as np
import pandas as pd

from pyside.rtypes import LARGEST_INTEGER, objects

NA = pd.NA
LETTERS = objects(string.ascii_uppercase)
letters = objects(string.ascii_lowercase)
month_name = objects(calendar.month_name[1:])
month_abb = objects(calendar.month_abbr[1:])
MACHINE = {
    "double.eps": np.float64(sys.float_info.epsilon),
    "double.neg.eps": np.float64(sys.float_info.epsilon / 2),
    "double.xmin": np.float64(sys.float_info.min),
    "double.xmax": np.float64(sys.float_info.max),
    "double.digits": sys.float_info.mant_dig,
    "integer.max": LARGEST_INTEGER,
}
