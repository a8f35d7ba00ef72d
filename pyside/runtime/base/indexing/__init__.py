"""``[``, ``[[`` and ``$``, and assignment through them."""
