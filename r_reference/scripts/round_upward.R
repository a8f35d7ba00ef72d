# Makes the processor round upward for the rest of the session. A number that then changes in its
# first digit is nothing but rounding error.

start <- function() bridge$round_upward()
